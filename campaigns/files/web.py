"""Taking a file from a form, and handing one to a browser."""

from typing import IO, cast

from django.http import HttpRequest, HttpResponse
from django.utils.text import slugify

from ..downloads import saved_as
from ..refusals import Refusal
from .formats import Format


def uploaded(request: HttpRequest, kind: Format, megabytes: int, otherwise: str = "") -> IO[bytes]:
    upload = request.FILES.get("file")
    if not upload:
        raise Refusal(f"Choose a {kind.noun} first.")
    if (upload.size or 0) > megabytes * 2**20:
        raise Refusal(f"A {kind.noun} can be up to {megabytes} MB. {otherwise}".strip())
    return cast(IO[bytes], upload.file)


def download(content: bytes, name: str, suffix: str) -> HttpResponse:
    headers = saved_as(slugify(name, allow_unicode=True) or "export", suffix=suffix)
    # With its true type, Safari would unpack a ZIP as it arrived.
    return HttpResponse(content, content_type="application/octet-stream", headers=headers)
