"""Uploaded pictures. Each is drawn afresh, which also drops a photograph's location and other metadata."""

from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

from django.core.files.uploadedfile import UploadedFile
from django.http import HttpResponse
from PIL import Image

from .refusals import Refusal

MEGABYTES = 50

# However many are uploaded at once, only one is in memory.
_decoder = ThreadPoolExecutor(1)


def opened(upload: UploadedFile, longest_side: int) -> Image.Image:
    """The picture, upright, and shrunk if it is larger."""
    # Imported here, so that the worker which sets PDFs never loads a second GLib beside Pango's.
    from .picture_conversion import shrunk

    if (upload.size or 0) > MEGABYTES * 2**20:
        raise Refusal(f"A picture can be up to {MEGABYTES} MB.")
    return _decoder.submit(lambda: shrunk(upload.read(), longest_side)).result()


def as_jpeg(picture: Image.Image) -> bytes:
    on_white = Image.new("RGB", picture.size, "white")
    on_white.paste(picture, mask=picture)
    saved = BytesIO()
    on_white.save(saved, "JPEG", quality=82)
    return saved.getvalue()


def served(jpeg: bytes | memoryview) -> HttpResponse:
    """For an address that changes with the picture."""
    headers = {"Cache-Control": "private, max-age=31536000, immutable"}
    return HttpResponse(jpeg, content_type="image/jpeg", headers=headers)
