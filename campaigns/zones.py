"""The reader's time zone, which page.js puts in a cookie. Without one, it is the machine's own."""

from collections.abc import Callable
from functools import cache
from zoneinfo import available_timezones

from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone

COOKIE = "geoza_zone"

_known_zones = cache(available_timezones)


class ReadersZoneMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        zone = request.COOKIES.get(COOKIE)
        with timezone.override(zone if zone and zone in _known_zones() else None):
            return self.get_response(request)
