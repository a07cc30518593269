"""Giving a page a map, replacing it and removing it."""

from django.core.files.uploadedfile import UploadedFile
from django.shortcuts import get_object_or_404

from campaigns.acts import Act, Receipt, act
from campaigns.entries import NoteEdit
from campaigns.models import Note, Seat
from toolkit.refusals import Refusal

from ..models import Map
from ..rights import require_guide_if_others_wrote, require_keeper
from .tiles import erase_leftovers, staged

MAP_LIMIT = 200


def note_with_map(seat: Seat, note_id: int) -> tuple[Note, Map | None]:
    """The page comes without its words."""
    notes = Note.objects.visible_to(seat).select_related("map").defer("text", "facts")
    note = get_object_or_404(notes, pk=note_id)
    return note, getattr(note, "map", None)


def require_mappable(note: Note, seat: Seat) -> None:
    """A map has no history, and may be another's work."""
    require_keeper(note, seat)
    if hasattr(note, "map"):
        require_guide_if_others_wrote(note, seat)


def mappable_note(seat: Seat, note_id: int) -> tuple[Note, Map | None]:
    note, map = note_with_map(seat, note_id)
    require_mappable(note, seat)
    if not map and Map.objects.filter(campaign=seat.campaign_id).exclude(note=None).count() >= MAP_LIMIT:
        raise Refusal(f"A journal holds at most {MAP_LIMIT} maps, with those of deleted pages. Remove one.")
    return note, map


def log_change(act: Act, note: Note, did: str, *, adds_to_page: bool = False) -> None:
    """What someone `adds_to_page` for all its readers, its author can no longer take from the table."""
    if adds_to_page and note.author_id != act.seat.pk:
        Note.objects.filter(pk=note.pk).update(has_other_writers=True)
    act.log(NoteEdit(note=note.pk), f"{act.seat} {did}.")


def set_map(seat: Seat, key: str, note_id: int, upload: UploadedFile, shown_stamp: str = "") -> Receipt:
    """`shown_stamp` is of the map that the seat agreed to replace. The slow work comes before the act."""
    mappable_note(seat, note_id)
    with staged(seat.campaign, upload) as map:
        return _switch(seat, key, note_id, map, shown_stamp)


def remove_map(seat: Seat, key: str, note_id: int, shown_stamp: str) -> Receipt:
    """Its pins wait for the page's next map."""
    receipt = _remove(seat, key, note_id, shown_stamp)
    erase_leftovers()
    return receipt


@act
def _switch(act: Act, note_id: int, map: Map, shown_stamp: str) -> None:
    note, earlier = mappable_note(act.seat, note_id)
    _take_off(earlier, shown_stamp)
    if earlier:
        map.party_x, map.party_y = earlier.party_x, earlier.party_y
    map.note, map.awaited_until = note, None
    map.save(force_update=True)
    log_change(act, note, "replaced a map" if earlier else "added a map", adds_to_page=True)


@act
def _remove(act: Act, note_id: int, shown_stamp: str) -> None:
    note, map = note_with_map(act.seat, note_id)
    require_mappable(note, act.seat)
    if map:
        _take_off(map, shown_stamp)
        log_change(act, note, "removed a map")


def _take_off(map: Map | None, shown_stamp: str) -> None:
    if not map:
        return
    if map.stamp != shown_stamp:
        raise Refusal("This page has been given another map since you opened it. Reload, and look at that.")
    Map.objects.filter(pk=map.pk).update(note=None)
