"""Storing a map's tiles, erasing them, and putting them together again.

On SQLite no table can roll during a write, so tiles come and go a few at a time, while no page has them.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from io import BytesIO
from itertools import islice

from django.core.files.uploadedfile import UploadedFile
from django.db.models import QuerySet
from django.utils import timezone
from PIL import Image

from campaigns.acts import writing
from campaigns.models import Campaign
from toolkit.pictures import as_jpeg, tiled, untiled
from toolkit.pyramids import TILE_SIDE, Pyramid

from ..models import Map, Tile

MAP_SIDE = 12_000
OVERVIEW_SIDE = 1600
TILES_AT_A_TIME = 4
LONGEST_STORING = timedelta(hours=1)


def pyramid_of(map: Map) -> Pyramid:
    return Pyramid(map.width, map.height)


@contextmanager
def staged(campaign: Campaign, upload: UploadedFile) -> Iterator[Map]:
    """A map that is whole, but on no page. Unless the block gives it one, it is erased."""
    map = Map(campaign=campaign)
    try:
        with tiled(upload, MAP_SIDE) as (pyramid, read):
            map.width, map.height = pyramid
            map.awaited_until = timezone.now() + LONGEST_STORING
            with writing():
                map.save()
            tiles = (Tile(map=map, jpeg=read(square), **square._asdict()) for square in pyramid.squares())
            while batch := list(islice(tiles, TILES_AT_A_TIME)):
                with writing():
                    Tile.objects.bulk_create(batch)
        yield map
    finally:
        with writing():
            Map.objects.filter(pk=map.pk).update(awaited_until=None)
        erase_leftovers()


def leftovers() -> QuerySet[Map]:
    """Those that were replaced, removed or refused, or whose process died as it stored them."""
    return Map.objects.filter(note=None).exclude(awaited_until__gt=timezone.now())


def erase_leftovers() -> None:
    for map in leftovers():
        while tile_ids := list(map.tiles.values_list("pk", flat=True)[:TILES_AT_A_TIME]):
            with writing():
                Tile.objects.filter(pk__in=tile_ids).delete()
        with writing():
            map.delete()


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


def whole_jpeg(map: Map) -> bytes:
    """At its full size, without pins."""
    tiles = map.tiles.filter(level=0).order_by("row", "column").values_list("jpeg", flat=True)
    return untiled(pyramid_of(map), (bytes(tile) for tile in tiles))
