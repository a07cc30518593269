"""A map's tiles, put together again as one picture."""

from io import BytesIO

from PIL import Image

from toolkit.pictures import as_jpeg, untiled
from toolkit.pyramids import TILE_SIDE, Pyramid

from .models import Map

OVERVIEW_SIDE = 1600


def pyramid_of(map: Map) -> Pyramid:
    return Pyramid(map.width, map.height)


def overview_jpeg(map: Map, longest_side: int = OVERVIEW_SIDE) -> bytes:
    """Without pins. It needs only Pillow, so the worker that sets PDFs can call it."""
    pyramid = pyramid_of(map)
    levels = (level for level in range(pyramid.top + 1) if max(pyramid.size(level)) >= longest_side)
    level = max(levels, default=0)
    whole = Image.new("RGB", pyramid.size(level))
    for column, row, jpeg in map.tiles.filter(level=level).values_list("column", "row", "jpeg"):
        with Image.open(BytesIO(jpeg)) as tile:
            whole.paste(tile, (column * TILE_SIDE, row * TILE_SIDE))
    whole.thumbnail((longest_side, longest_side))
    return as_jpeg(whole.convert("RGBA"))


def full_size_jpeg(map: Map) -> bytes:
    """At its full size, without pins."""
    tiles = map.tiles.filter(level=0).order_by("row", "column").values_list("jpeg", flat=True)
    return untiled(pyramid_of(map), (bytes(tile) for tile in tiles))
