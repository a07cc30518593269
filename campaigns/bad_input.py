"""What no database takes is turned away here, before any route can put it in a query."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase

from .formats import LARGEST_INTEGER
from .refusals import Refusal
from .responses import notice

# Half of a surrogate pair can arrive in a request that names its own character set.
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def usable_cookies(cookies: Mapping[str, str]) -> dict[str, str]:
    return {name: value for name, value in cookies.items() if not _UNSTORABLE.search(value)}


def names_nothing(address_parts: Mapping[str, Any]) -> bool:
    return any(isinstance(part, int) and part > LARGEST_INTEGER for part in address_parts.values())


def _texts(request: HttpRequest) -> Iterator[str]:
    for fields in (request.GET, request.POST):
        for name, values in fields.lists():
            yield name
            yield from values


class BadInputMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        request.COOKIES = usable_cookies(request.COOKIES)
        return self.get_response(request)

    def process_view(
        self, request: HttpRequest, view: object, args: object, kwargs: Mapping[str, Any]
    ) -> HttpResponse | None:
        if names_nothing(kwargs):
            raise Http404
        if any(map(_UNSTORABLE.search, _texts(request))):
            text = "Null characters cannot be stored, so nothing changed. Try typing what you pasted."
            return notice(request, "That can't be done", text, Refusal.status)
        return None
