"""Decoding a picture straight to a small one or tiles. libvips reads most formats a few rows at a time."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

import pi_heif
import pyvips
from PIL import Image

from .refusals import Refusal

LONGEST_SIDE = 30_000
# In megapixels. The last two keep what must be decoded whole under about 700 MB.
STREAMED_LIMIT = 250
WHOLE_LIMIT = 70
AVIF_LIMIT = 35

_TILE = ".jpg[Q=85,keep=none]"

# It can warn of each row of a damaged picture.
logging.getLogger("pyvips").setLevel(logging.ERROR)
pyvips.cache_set_max(0)
pyvips.concurrency_set(1)
pyvips.operation_block_set("VipsForeignLoad", True)
for _format in ("Jpeg", "Png", "Webp", "Nsgif", "Tiff", "Heif"):
    pyvips.operation_block_set(f"VipsForeignLoad{_format}Buffer", False)


def shrunk(content: bytes, longest_side: int) -> Image.Image:
    """With transparency."""
    with _fitted(content, longest_side) as small:
        small = small[:4] if small.hasalpha() else small[:3].bandjoin(255)
        return Image.frombytes("RGBA", (small.width, small.height), bytes(small.write_to_memory()))


def cut(content: bytes, longest_side: int, tile_side: int, name: Path) -> tuple[int, int]:
    """Writes it on white as a Deep Zoom pyramid, down to the level that is one tile. Returns its size."""
    with _fitted(content, longest_side) as whole:
        whole = whole[:4].flatten(background=255) if whole.hasalpha() else whole[:3]
        whole.dzsave(str(name), tile_size=tile_side, overlap=0, depth="onetile", suffix=_TILE, keep="none")
        return whole.width, whole.height


def joined(tiles: list[bytes], across: int, size: tuple[int, int]) -> bytes:
    """One JPEG from the JPEGs of a grid, row by row."""
    parts = [pyvips.Image.new_from_buffer(tile, "", access="sequential") for tile in tiles]
    whole = pyvips.Image.arrayjoin(parts, across=across).crop(0, 0, *size)
    return bytes(whole.jpegsave_buffer(Q=88, keep="none"))


@contextmanager
def _fitted(content: bytes, longest_side: int) -> Iterator[pyvips.Image]:
    """The first frame or page: upright, in sRGB, and no larger than it was. It is decoded as it is used."""
    try:
        if pi_heif.get_file_mimetype(content).startswith("image/hei"):
            small = _small_heic(content, longest_side)
        else:
            header = pyvips.Image.new_from_buffer(content, "")
            _require_size(header.width, header.height, _limit_for(header))
            small = pyvips.Image.thumbnail_buffer(
                content, longest_side, option_string="fail_on=error", height=longest_side, **_fitting(header)
            )
        yield small.colourspace("srgb").cast("uchar")
    except (pyvips.Error, EOFError, IndexError, OSError, RuntimeError, SyntaxError, ValueError):
        raise Refusal("That file is not a whole JPEG, PNG, HEIC, AVIF, WebP, GIF or TIFF picture.") from None


def _small_heic(content: bytes, longest_side: int) -> pyvips.Image:
    """The build of libvips on PyPI has no decoder for it. This one also turns it upright."""
    photograph = pi_heif.open_heif(BytesIO(content))
    width, height = photograph.size
    _require_size(width, height, WHOLE_LIMIT)
    # Decoding can change the size, so it comes first.
    data, (width, height), bands = photograph.data, photograph.size, len(photograph.mode)
    # Each row may be padded.
    rows = pyvips.Image.new_from_memory(data, photograph.stride, height, 1, "uchar")
    pixels = rows.crop(0, 0, width * bands, height).bandfold(factor=bands)
    picture = pixels.copy(interpretation="srgb" if bands > 2 else "b-w")
    if profile := photograph.info.get("icc_profile"):
        picture.set_type(pyvips.GValue.blob_type, "icc-profile-data", profile)
    # Worked out here, because `data` is freed along with `photograph`.
    return picture.thumbnail_image(longest_side, height=longest_side, **_fitting(picture)).copy_memory()


def _fitting(picture: pyvips.Image) -> dict[str, str]:
    """Converting what is sRGB already would make a large map take nine times as long."""
    is_srgb = picture.interpretation == "srgb" and not picture.get_typeof("icc-profile-data")
    return {"size": "down"} if is_srgb else {"size": "down", "output_profile": "srgb"}


def _limit_for(header: pyvips.Image) -> int:
    loader = header.get("vips-loader").removesuffix("load_buffer")
    if loader in ("jpeg", "png") and not header.get_typeof("interlaced"):
        return STREAMED_LIMIT
    # A TIFF can have any number of channels.
    return AVIF_LIMIT if loader == "heif" else WHOLE_LIMIT * 4 // max(int(header.bands), 4)


def _require_size(width: int, height: int, megapixels: int) -> None:
    if max(width, height) > LONGEST_SIDE:
        raise Refusal(f"A picture can be up to {LONGEST_SIDE:,} pixels across. Shrink it first.")
    if width * height > megapixels * 10**6:
        raise Refusal(f"A picture of this kind can be up to {megapixels} megapixels. Shrink it first.")
