"""Whether maps that came in a file are such as this site makes."""

import re
from io import BytesIO

from django.db.models import Count, Q
from PIL import Image

from campaigns.models import Campaign
from toolkit.pyramids import Square
from toolkit.refusals import Refusal

from ..map_pictures import pyramid_of
from ..models import Map, Pin
from ..models.maps import ACROSS
from .keeping import MAP_LIMIT
from .pins import PIN_LIMIT
from .tiles import MAP_SIDE, TILES_AT_A_TIME


def require_sound_maps(campaign: Campaign) -> None:
    maps, pins = Map.objects.filter(campaign=campaign), Pin.objects.filter(note__campaign=campaign)
    if maps.count() > MAP_LIMIT:
        raise Refusal(f"there are more than {MAP_LIMIT}")
    if pins.values("note").annotate(count=Count("pk")).filter(count__gt=PIN_LIMIT).exists():
        raise Refusal(f"one has more than {PIN_LIMIT:,} pins")
    if pins.filter(Q(x__gt=ACROSS) | Q(y__gt=ACROSS)).exists():
        raise Refusal("a pin lies off its map")
    for map in maps:
        _require_sound(map)


def _require_sound(map: Map) -> None:
    pyramid, party = pyramid_of(map), (map.party_x, map.party_y)
    if not (map.note_id and re.fullmatch("[0-9a-f]{16}", map.stamp)):
        raise Refusal("one has no page or is misnamed")
    if min(pyramid) < 1 or max(pyramid) > MAP_SIDE:
        raise Refusal(f"one is not from 1 to {MAP_SIDE:,} pixels across")
    if party != (None, None) and any(part is None or part > ACROSS for part in party):
        raise Refusal("the party's marker lies off its map")
    sizes = {}
    for tile in map.tiles.iterator(TILES_AT_A_TIME):
        with Image.open(BytesIO(tile.jpeg)) as picture:
            sizes[Square(tile.level, tile.column, tile.row)] = picture.mode == "RGB" and picture.size
    if sizes != {square: pyramid.size_of(square) for square in pyramid.squares()}:
        raise Refusal("the tiles of one do not fit together")
