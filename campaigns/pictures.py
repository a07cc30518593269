"""Uploaded pictures. Each is drawn afresh, which also drops a photograph's location and other metadata."""

from io import BytesIO

from django.core.files.uploadedfile import UploadedFile
from django.http import HttpResponse
from PIL import Image, ImageOps

from .refusals import Refusal

MEGABYTES = 20
MEGAPIXELS = 64


def opened(upload: UploadedFile, longest_side: int) -> Image.Image:
    """The picture, upright, and shrunk if it is larger."""
    if (upload.size or 0) > MEGABYTES * 2**20:
        raise Refusal(f"A picture can be up to {MEGABYTES} MB.")
    too_large = Refusal(f"A picture can be up to {MEGAPIXELS} megapixels.")
    try:
        with Image.open(upload, formats=["JPEG", "PNG", "WEBP", "GIF"]) as image:
            if image.width * image.height > MEGAPIXELS * 10**6:
                raise too_large
            image.thumbnail((longest_side, longest_side))
            return ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError):
        raise Refusal("That file is not a whole JPEG, PNG, WebP or GIF picture.") from None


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
