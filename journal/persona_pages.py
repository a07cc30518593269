"""A persona and its page are one thing: the page follows its name, its player and whether it is hidden."""

import re
from collections.abc import Container, Iterable
from copy import copy

from django.utils import timezone

from campaigns.acts import Act
from campaigns.models import Entry, Note, Seat
from campaigns.models.journal import Readers
from personas.entries import Begun, SheetChange, StatusChange, persona_id_in
from personas.models import Persona
from personas.models.personas import NOTE_FIELDS
from toolkit.text import folded

from .directory import Directory
from .handout_cards import take_handouts_back
from .passages import as_seen
from .reading import onlooker
from .renames import keeping_links
from .rights import is_put_away
from .saving import Save, store

_EXTRA = re.compile(r".* [0-9]+")


def _is_followed(entry: Entry) -> bool:
    if entry.kind == SheetChange.kind:
        return entry.read(SheetChange).renames
    return entry.kind in (Begun.kind, StatusChange.kind)


def follow_act(act: Act) -> None:
    entries = list(filter(_is_followed, act.entries))
    if not entries:
        return
    changes = (entry.read(StatusChange) for entry in entries if entry.kind == StatusChange.kind)
    turned = {change.persona for change in changes if change.hidden is not None}
    personas = act.campaign.personas.filter(pk__in=set(map(persona_id_in, entries)))
    saves = saves_for(personas.select_related("note").defer("build_json", *NOTE_FIELDS), act.seat, turned)
    if saves:
        with keeping_links(act.seat, [save.note for save in saves]):
            store(act.seat, saves)
    earlier = [(note, before) for note, before in saves if before]
    for note, before in earlier:
        if note.author_id != before.author_id:
            _hand_over(note, before)
    if gone := [
        note.pk for note, before in earlier if note.deleted_at or (before.is_shared and not note.is_shared)
    ]:
        take_handouts_back(act, gone)


def _hand_over(note: Note, before: Note) -> None:
    """The new player gets its secrets as they stand, and not what they were."""
    note.secrets.filter(author=before.author_id).update(author=note.author_id)
    earlier = note.versions.exclude(pk=note.versions.latest("pk").pk)
    earlier.filter(readers=Readers.SHARED).update(readers=Readers.GUIDES)


def saves_for(personas: Iterable[Persona], seat: Seat, turned: Container[int | None] = ()) -> list[Save]:
    """A page's readers change only as its NPC is `turned` to hidden or shown, and never by being paired."""
    saves: list[Save] = []
    for persona in personas:
        before = getattr(persona, "note", None)
        if not (before or _needs_a_page(persona)):
            continue
        before = before or _namesake(persona, seat, taken=[save.note.pk for save in saves])
        note = copy(before) if before else Note(campaign=seat.campaign, kind="person", is_handout=True)
        note.persona_id, note.is_by_guide = persona.pk, persona.is_npc
        if not (before and persona.is_npc):
            note.author_id = persona.seat_id
        if not before or persona.pk in turned:
            note.readers = Readers.GUIDES if persona.hidden else Readers.SHARED
        # The table may have heard of a hidden NPC, but not of its new name.
        if not (persona.hidden and note.is_shared):
            note.title = persona.name
        if is_put_away(persona) and not (note.text or note.facts or note.picture_digest):
            note.persona_id, note.deleted_at = None, timezone.now()
        if not before or _paired(note) != _paired(before):
            saves.append(Save(note, before))
    return saves


def _paired(note: Note) -> tuple[object, ...]:
    return note.title, note.persona_id, note.author_id, note.readers


def _needs_a_page(persona: Persona) -> bool:
    """A numbered NPC is one of a crowd."""
    is_extra = persona.is_npc and _EXTRA.fullmatch(persona.name)
    return persona.status in Persona.FINISHED and not (is_extra or is_put_away(persona))


def _namesake(persona: Persona, seat: Seat, taken: list[int]) -> Note | None:
    """What was written before there was a sheet: by the guides of an NPC, or by a player for the table."""
    page = Directory(onlooker(seat, Seat.Role.GUIDE)).resolve(persona.name)
    if not page or page.persona_id or page.pk in taken or folded(page.title) != folded(persona.name):
        return None
    is_players = page.author_id == persona.seat_id and page.readers == Readers.SHARED and not page.is_by_guide
    return (
        seat.campaign.notes.get(pk=page.pk) if (page.is_by_guide if persona.is_npc else is_players) else None
    )


def npc_waiting_for(note: Note, seat: Seat) -> Persona | None:
    """One of a new page's name that has no page yet."""
    if not seat.is_guide or note.readers == Readers.PRIVATE:
        return None
    return seat.campaign.personas.filter(is_npc=True, name=note.title, note=None).first()


def showing_shares_words(npc: Persona) -> bool:
    """Whether the guide should be asked first."""
    notes = Note.objects.filter(persona=npc).exclude(readers=Readers.SHARED) if npc.hidden else ()
    return any(
        as_seen(note.text) or as_seen(note.facts) or note.aliases or note.picture_digest for note in notes
    )
