"""Handing a file to a browser."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from tempfile import TemporaryFile
from typing import IO

from django.http import FileResponse, HttpRequest, HttpResponse
from django.utils.text import slugify

from .web import saved_as, streamed

# With its true type, Safari would unpack a ZIP as it arrived.
_ANY_FILE = "application/octet-stream"
_BLOCK = 2**19


def download(content: bytes, name: str, suffix: str) -> HttpResponse:
    return HttpResponse(content, content_type=_ANY_FILE, headers=_named(name, suffix))


def download_archive(
    request: HttpRequest, write: Callable[[IO[bytes]], None], name: str, suffix: str
) -> FileResponse:
    """It is written to disk first, so a failure gives an error and a slow phone holds no transaction open."""
    with ExitStack() as on_failure:
        file = on_failure.enter_context(TemporaryFile())
        write(file)
        file.seek(0)
        on_failure.pop_all()
    response = FileResponse(file, content_type=_ANY_FILE)
    response.streaming_content = streamed(request, iter(partial(file.read, _BLOCK), b""))
    # It is packed already, and gzip would also lose its length.
    for header, value in (_named(name, suffix) | {"Content-Encoding": "identity"}).items():
        response[header] = value
    return response


def _named(name: str, suffix: str) -> dict[str, str]:
    return saved_as(slugify(name, allow_unicode=True) or "export", suffix=suffix)
