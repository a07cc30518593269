"""Uploaded pictures. Each is drawn afresh, which also drops a photograph's location and other metadata."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from django.core.files.uploadedfile import UploadedFile
from django.http import HttpResponse
from PIL import Image

from .pyramids import TILE_SIDE, Pyramid, Square
from .refusals import Refusal

MEGABYTES = 50
LONGEST_KEPT_SIDE = 4000

# However many are uploaded at once, only one is in memory.
_decoder = ThreadPoolExecutor(1)


def opened(upload: UploadedFile, longest_side: int) -> Image.Image:
    """The picture, upright, and shrunk if it is larger."""
    # Imported here, so that the worker which sets PDFs never loads a second GLib beside Pango's.
    from .picture_conversion import shrunk

    _require_size(upload)
    return _decoder.submit(lambda: shrunk(upload.read(), longest_side)).result()


@contextmanager
def tiled(upload: UploadedFile, longest_side: int) -> Iterator[tuple[Pyramid, Callable[[Square], bytes]]]:
    """The picture's shape, and what reads each of its tiles. They wait on the disk until the block ends."""
    from .picture_conversion import cut

    _require_size(upload)
    with TemporaryDirectory() as folder:
        cutting = _decoder.submit(lambda: cut(upload.read(), longest_side, TILE_SIDE, Path(folder, "tile")))
        pyramid = Pyramid(*cutting.result())

        def read(square: Square) -> bytes:
            # Deep Zoom counts its levels from the smallest.
            level, column, row = square
            return Path(folder, "tile_files", str(pyramid.top - level), f"{column}_{row}.jpg").read_bytes()

        yield pyramid, read


def untiled(pyramid: Pyramid, tiles: Iterable[bytes]) -> bytes:
    """One JPEG, from the tiles of level 0 row by row."""
    from .picture_conversion import joined

    return _decoder.submit(joined, list(tiles), pyramid.grid(0)[0], pyramid.size(0)).result()


def _require_size(upload: UploadedFile) -> None:
    if (upload.size or 0) > MEGABYTES * 2**20:
        raise Refusal(f"A picture can be up to {MEGABYTES} MB.")


def as_jpeg(picture: Image.Image) -> bytes:
    on_white = Image.new("RGB", picture.size, "white")
    on_white.paste(picture, mask=picture)
    saved = BytesIO()
    on_white.save(saved, "JPEG", quality=82)
    return saved.getvalue()


def whole_jpeg(content: bytes) -> bytes:
    """A pydantic validator, for a picture that is kept byte for byte."""
    try:
        with Image.open(BytesIO(content), formats=["JPEG"]) as image:
            fits = max(image.size) <= LONGEST_KEPT_SIDE and image.load()
    except (Image.DecompressionBombError, OSError, SyntaxError, ValueError):
        raise ValueError("it is not a whole JPEG picture") from None
    if not fits:
        raise ValueError(f"it is more than {LONGEST_KEPT_SIDE} pixels across")
    return content


def served(jpeg: bytes | memoryview) -> HttpResponse:
    """For an address that changes with the picture."""
    headers = {"Cache-Control": "private, max-age=31536000, immutable"}
    return HttpResponse(jpeg, content_type="image/jpeg", headers=headers)
