"""Storing a map's tiles, and erasing them.

On SQLite no table can roll during a write, so tiles come and go a few at a time, while no page has them.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from itertools import islice

from django.core.files.uploadedfile import UploadedFile
from django.db.models import QuerySet
from django.utils import timezone

from campaigns.acts import writing
from campaigns.models import Campaign
from toolkit.pictures import tiled

from ..models import Map, Tile

MAP_SIDE = 12_000
TILES_AT_A_TIME = 4
LONGEST_STORING = timedelta(hours=1)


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
