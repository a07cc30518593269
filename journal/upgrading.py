"""What a journal may lack after an upgrade, a restore or an import: history, index and personas' pages."""

from collections import defaultdict
from collections.abc import Iterator

from django.db.models import Exists, OuterRef, Q, QuerySet

from campaigns.acts import writing
from campaigns.entries import NoteEdit
from campaigns.models import Audience, Campaign, Note, Seat
from campaigns.models.journal import Readers, owner_of
from personas.models import Persona

from .directory import restamp
from .index import index_notes
from .models import Secret, Version, Words
from .passages import with_keys
from .persona_pages import saves_for
from .saving import passages_of, store

NOTES_AT_A_TIME = 25


def bring_in_all() -> None:
    for campaign in Campaign.objects.iterator():
        bring_in(campaign)


def bring_in(campaign: Campaign) -> None:
    """In short transactions, so that other tables play on."""
    _begin_histories(campaign)
    unread = campaign.notes.exclude(Exists(Words.objects.filter(note=OuterRef("pk"))))
    for notes in _batches(unread):
        with writing():
            index_notes(notes)
    pageless = campaign.personas.filter(note=None, status__in=Persona.FINISHED).select_related("note")
    guide = campaign.seats.filter(role=Seat.Role.GUIDE).order_by("pk").first() if pageless else None
    if guide and (saves := saves_for(pageless.order_by("pk"), guide)):
        unmet = _unmet_npcs(campaign)
        for note in (save.note for save in saves if not save.before and save.note.persona_id in unmet):
            note.readers = Readers.GUIDES
        with writing():
            store(guide, saves)


def _unmet_npcs(campaign: Campaign) -> set[int]:
    """An upgrade shows players no name that they have not seen roll, and no portrait."""
    met = Q(portrait_digest="", rolls__entry__audience=Audience.TABLE)
    npcs = campaign.personas.filter(is_npc=True).values_list("pk", flat=True)
    return set(npcs) - set(npcs.filter(met).distinct())


def _batches(notes: QuerySet[Note]) -> Iterator[list[Note]]:
    ids = list(notes.order_by("pk").values_list("pk", flat=True))
    for start in range(0, len(ids), NOTES_AT_A_TIME):
        yield list(Note.objects.filter(pk__in=ids[start : start + NOTES_AT_A_TIME]).order_by("pk"))


def _begin_histories(campaign: Campaign) -> None:
    """Of notes from before 0.4.0. What now reads as hidden in a player's own note stays theirs."""
    old = campaign.notes.exclude(Exists(Version.objects.filter(note=OuterRef("pk"))))
    writers = defaultdict(set)
    edits = campaign.entries.filter(kind=NoteEdit.kind).values_list("data__note", "actor")
    for note_id, seat_id in edits if old.exists() else ():
        writers[note_id].add(seat_id)
    for notes in _batches(old):
        with writing():
            for note in notes:
                _begin_history(note, writers[note.pk])
            restamp(campaign)


def _begin_history(note: Note, writers: set[int]) -> None:
    note.text, note.has_other_writers = with_keys(note.text), bool(writers - {note.author_id})
    note.save(update_fields=["text", "has_other_writers"])
    owner = owner_of(note.author_id, note.is_by_guide, note.readers)
    keys = {passage.key for passage in passages_of(note) if passage.is_secret or owner}
    Secret.objects.bulk_create(
        (Secret(note=note, key=key, author_id=owner) for key in keys), ignore_conflicts=True
    )
    same = {name: getattr(note, name) for name in ("campaign_id", "author_id", "is_by_guide", "readers")}
    note.versions.create(**same, at=note.edited_at, is_news=note.is_shared)
