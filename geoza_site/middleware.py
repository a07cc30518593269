"""The site's own middleware. settings.py has their order."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.db import connection
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.utils import timezone

from campaigns.responses import is_htmx, notice
from toolkit import throttles
from toolkit.outages import Writes
from toolkit.refusals import Refusal
from toolkit.web import UNSTORABLE, names_nothing, usable_cookies


@dataclass
class _Middleware:
    get_response: Callable[[HttpRequest], HttpResponseBase]

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        return self.get_response(request)


class WatchWritesMiddleware(_Middleware):
    """Sets `request.writes`, from which the error page knows what it may promise."""

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        writes = vars(request)["writes"] = Writes()
        with connection.execute_wrapper(writes):
            return self.get_response(request)


class RateLimitMiddleware(_Middleware):
    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        # This also loads the user in the request's own thread. Django draws a 404 in another,
        # which would keep its pooled connection for good.
        if request.user.is_authenticated and not throttles.REQUESTS.allows(
            throttles.person_of(request.session)
        ):
            text = (
                "Your devices are sending too many requests, so this one did nothing. Try again in a moment."
            )
            response = notice(request, "Too many requests", text, 429)
            response["Retry-After"] = "1"
            return response
        return self.get_response(request)


class SignInRequiredMiddleware(LoginRequiredMiddleware):
    def handle_no_permission(  # type: ignore[override]
        self, request: HttpRequest, view_func: Callable[..., HttpResponseBase]
    ) -> HttpResponse:
        # htmx would follow a redirect, and take the sign-in page for success.
        if is_htmx(request):
            return notice(
                request, "Signed out", "You are signed out. Reload the page to sign in.", status=401
            )
        return super().handle_no_permission(request, view_func)


class RefusalMiddleware(_Middleware):
    """Shows a refusal's sentence.

    It is synchronous only, and last in the list, so Django runs the middleware above it
    in one thread instead of changing threads twice for each.
    """

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, Refusal):
            return notice(request, "That can't be done", str(exception), exception.status)
        return None


ZONE_COOKIE = "geoza_zone"
_known_zones = cache(available_timezones)


class ReadersZoneMiddleware(_Middleware):
    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        zone = request.COOKIES.get(ZONE_COOKIE)
        with timezone.override(zone if zone and zone in _known_zones() else None):
            return self.get_response(request)


def _texts(request: HttpRequest) -> Iterator[str]:
    for fields in (request.GET, request.POST):
        for name, values in fields.lists():
            yield name
            yield from values


class BadInputMiddleware(_Middleware):
    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        request.COOKIES = usable_cookies(request.COOKIES)
        return self.get_response(request)

    def process_view(
        self, request: HttpRequest, view: object, args: object, kwargs: Mapping[str, Any]
    ) -> HttpResponse | None:
        if names_nothing(kwargs):
            raise Http404
        if any(map(UNSTORABLE.search, _texts(request))):
            text = "Null characters cannot be stored, so nothing changed. Try typing what you pasted."
            return notice(request, "That can't be done", text, Refusal.status)
        return None
