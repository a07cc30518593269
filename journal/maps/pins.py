"""The pins on a map, and the party's marker."""

from typing import NamedTuple

from django.db.models import QuerySet
from django.http import Http404

from campaigns.acts import Act, act
from campaigns.models import Note, Seat
from campaigns.models.journal import Readers
from toolkit.refusals import NotAllowed, Refusal

from ..directory import Directory, Listing
from ..models import Map, Pin
from ..models.maps import ACROSS
from ..notes import blank_note
from ..saving import Save, require_room, store
from .keeping import log_change, note_with_map

PIN_LIMIT = 1000
TITLE_LIMIT = 120
_ROWS, _COLUMNS = ("north", "", "south"), ("west", "", "east")


class SeenPin(NamedTuple):
    pk: int
    page: Listing
    x: int
    y: int
    is_hidden: bool


def quarter_of(x: int, y: int) -> str:
    """Where a spot lies, for one who cannot see the map. Up is taken to be north."""
    row, column = (3 * part // (ACROSS + 1) for part in (y, x))
    return "-".join(filter(None, (_ROWS[row], _COLUMNS[column]))) or "middle"


def seen_map(seat: Seat, note_id: int) -> tuple[Note, Map]:
    note, map = note_with_map(seat, note_id)
    if not map:
        raise Http404
    return note, map


def unhidden(seat: Seat, pins: QuerySet[Pin]) -> QuerySet[Pin]:
    return pins if seat.is_guide else pins.filter(is_hidden=False)


def seen_pins(seat: Seat, pins: QuerySet[Pin]) -> list[SeenPin]:
    """The one rule of visibility, for the pins of a page that the seat reads. They come by title."""
    directory = Directory(seat)
    rows = unhidden(seat, pins).values_list("pk", "target", "x", "y", "is_hidden")
    seen = (SeenPin(pk, page, x, y, hidden) for pk, to, x, y, hidden in rows if (page := directory.get(to)))
    return sorted(seen, key=lambda pin: (pin.page.sort_key, pin.pk))


def seen_pin(seat: Seat, note: Note, pin_id: int) -> SeenPin:
    for pin in seen_pins(seat, note.pins.filter(pk=pin_id)):
        return pin
    raise Http404


def _pinnable_note(seat: Seat, note_id: int) -> Note:
    note, _ = seen_map(seat, note_id)
    if not note.is_open_to_edits_by(seat):
        raise NotAllowed("You can look at this map, but not change its pins.")
    return note


@act
def add_pin(
    act: Act, note_id: int, name: str, x: int, y: int, is_hidden: bool = False, is_new: bool = False
) -> None:
    """`name` is as in a link. If no page has it and it `is_new`, one is written."""
    note = _pinnable_note(act.seat, note_id)
    if is_hidden:
        act.seat.require_guide()
    if note.pins.count() >= PIN_LIMIT:
        raise Refusal(f"A map holds at most {PIN_LIMIT:,} pins. Remove one first.")
    target: Listing | Note | None = Directory(act.seat).resolve(name)
    if not target and not is_new:
        raise Refusal(f"No page is called “{name}”. Choose one that is offered, or tick “New page”.")
    target = target or _new_place(act.seat, name, note, is_hidden)
    note.pins.create(target_id=target.pk, x=x, y=y, is_hidden=is_hidden)
    is_open = not is_hidden and target.readers == Readers.SHARED
    log_change(act, note, "put a pin in a map", adds_to_page=is_open)


def _new_place(seat: Seat, title: str, around: Note, is_hidden: bool) -> Note:
    """It is read by those who will see its pin."""
    require_room(seat.campaign)
    if len(title) > TITLE_LIMIT:
        raise Refusal(f"A page's title can be up to {TITLE_LIMIT} characters.")
    directory = Directory(seat)
    (listing,) = directory.among([around.pk])
    place = directory.link_to(listing, listing.title).partition("|")[0]
    note = blank_note(seat, title=title, kind="place", place=place[:300])
    note.readers = Readers.GUIDES if is_hidden and around.is_shared else around.readers
    note.is_handout = around.is_handout
    store(seat, [Save(note)])
    return note


def _changing(act: Act, note_id: int, pin_id: int, did: str) -> QuerySet[Pin]:
    note = _pinnable_note(act.seat, note_id)
    pin = seen_pin(act.seat, note, pin_id)
    log_change(act, note, did)
    return Pin.objects.filter(pk=pin.pk)


@act
def move_pin(act: Act, note_id: int, pin_id: int, x: int, y: int) -> None:
    _changing(act, note_id, pin_id, "moved a pin").update(x=x, y=y)


@act
def hide_pin(act: Act, note_id: int, pin_id: int, is_hidden: bool) -> None:
    act.seat.require_guide()
    _changing(act, note_id, pin_id, "changed a pin").update(is_hidden=is_hidden)


@act
def remove_pin(act: Act, note_id: int, pin_id: int) -> None:
    _changing(act, note_id, pin_id, "removed a pin").delete()


@act
def move_party(act: Act, note_id: int, x: int | None = None, y: int | None = None) -> None:
    """With no spot, off this map. Each map has its own marker, so the party can be in a town and its land."""
    act.seat.require_guide()
    note, map = seen_map(act.seat, note_id)
    if (x is None) != (y is None):
        raise Refusal("Choose a spot on the map.")
    Map.objects.filter(pk=map.pk).update(party_x=x, party_y=y)
    log_change(act, note, "moved the party's marker")
