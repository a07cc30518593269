"""Taking a file from a form."""

from typing import IO, cast

from django.http import HttpRequest

from toolkit.refusals import Refusal

from .formats import Format


def uploaded(request: HttpRequest, kind: Format, megabytes: int | None = None) -> IO[bytes]:
    upload = request.FILES.get("file")
    if not upload:
        raise Refusal(f"Choose a {kind.noun} first.")
    if megabytes and (upload.size or 0) > megabytes * 2**20:
        raise Refusal(f"A {kind.noun} can be up to {megabytes} MB.")
    return cast(IO[bytes], upload.file)
