"""Addresses, downloads, and what no database takes from a request."""

import re
from collections.abc import AsyncIterator, Iterator, Mapping
from functools import lru_cache
from typing import Any, TypeVar

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import content_disposition_header

from .text import LARGEST_INTEGER

T = TypeVar("T")


def saved_as(*parts: object, suffix: str, inline: bool = False) -> dict[str, str]:
    """The header that makes a response a file, with a name that any system allows."""
    name = " ".join(re.sub(r'[\\/:*?"<>|\x00-\x1f]', " ", " - ".join(map(str, parts))).split())
    return {"Content-Disposition": content_disposition_header(not inline, f"{name[:120]}.{suffix}") or ""}


@lru_cache(maxsize=4096)
def path_to(name: str, *args: object) -> str:
    """`reverse`, remembered: a table page asks for the same few paths on every card."""
    return reverse(name, args=args)


def streamed(request: HttpRequest, parts: Iterator[T]) -> Iterator[T] | AsyncIterator[T]:
    """Given a plain iterator, Django under ASGI reads all of it into memory before it sends any."""

    async def one_by_one() -> AsyncIterator[T]:
        while part := await sync_to_async(lambda: next(parts, None))():
            yield part

    return one_by_one() if isinstance(request, ASGIRequest) else parts


# Half of a surrogate pair can arrive in a request that names its own character set.
UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def usable_cookies(cookies: Mapping[str, str]) -> dict[str, str]:
    return {name: value for name, value in cookies.items() if not UNSTORABLE.search(value)}


def names_nothing(address_parts: Mapping[str, Any]) -> bool:
    return any(isinstance(part, int) and part > LARGEST_INTEGER for part in address_parts.values())
