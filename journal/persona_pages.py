"""A persona and its page are one thing: the page follows its name, its player and whether it is hidden."""

import re
from collections.abc import Iterable
from copy import copy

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
from .renames import keeping_links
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
    if hidden := [note.pk for note, before in saves if before and before.is_shared and not note.is_shared]:
        take_handouts_back(act, hidden)


def saves_for(personas: Iterable[Persona], seat: Seat, turned: Iterable[int | None] = ()) -> list[Save]:
    """A page's readers change only as its NPC is `turned` to hidden or shown, and never by being paired."""
    saves: list[Save] = []
    for persona in personas:
        before = getattr(persona, "note", None)
        # "Guard 3" is one of a crowd.
        if not before and (persona.status not in Persona.FINISHED or is_extra(persona)):
            continue
        before = before or _namesake(persona, seat, taken=[save.note.pk for save in saves])
        note = copy(before) if before else Note(campaign=seat.campaign, kind="person", is_handout=True)
        note.title, note.persona_id, note.is_by_guide = persona.name, persona.pk, persona.is_npc
        if not (before and persona.is_npc):
            note.author_id = persona.seat_id
        if not before or persona.pk in turned:
            note.readers = Readers.GUIDES if persona.hidden else Readers.SHARED
        if not before or _paired(note) != _paired(before):
            saves.append(Save(note, before))
    return saves


def _paired(note: Note) -> tuple[object, ...]:
    return note.title, note.persona_id, note.author_id, note.readers


def is_extra(persona: Persona) -> bool:
    return persona.is_npc and bool(_EXTRA.fullmatch(persona.name))


def _namesake(persona: Persona, seat: Seat, taken: list[int]) -> Note | None:
    """What the guides wrote about an NPC before it had a sheet."""
    page = Directory(seat).resolve(persona.name) if persona.is_npc and seat.is_guide else None
    is_free = page and page.is_by_guide and page.readers != Readers.PRIVATE and not page.persona_id
    if page and is_free and page.pk not in taken and folded(page.title) == folded(persona.name):
        return seat.campaign.notes.get(pk=page.pk)
    return None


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
