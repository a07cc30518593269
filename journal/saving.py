"""The one way in which pages are stored: with their secrets, history and index, one or many at a time."""

from collections import Counter
from collections.abc import Sequence
from difflib import get_close_matches
from typing import NamedTuple

from django.db.models import Max, Q
from django.utils import timezone

from campaigns.models import Campaign, Note, Seat
from campaigns.models.journal import Readers
from toolkit.differences import patch_between
from toolkit.refusals import Refusal
from toolkit.words import words_in

from .directory import LISTED_FIELDS, restamp
from .index import index_notes
from .models import Picture, Secret, Version
from .passages import KEY_LENGTH, Passage, as_seen, passages_in, secrets_in
from .versions import KEPT_FIELDS, as_text, state_of, version_by

NOTE_LIMIT = 20_000
TEXT_LIMIT = 200_000
FACTS_LIMIT = 30_000
PASSAGE_LIMIT = 2000
MOST_RESPELLED = 20
MOST_FORMER_TITLES = 50


class Save(NamedTuple):
    note: Note
    """As it is to be. Its text has been through `with_keys`."""
    before: Note | None = None


def require_room(campaign: Campaign, more: int = 1) -> None:
    if campaign.notes.filter(deleted_at=None).count() + more > NOTE_LIMIT:
        raise Refusal(f"A journal holds at most {NOTE_LIMIT:,} pages. Delete some first.")


def require_few_passages(text: str) -> None:
    if len(passages_in(text)) > PASSAGE_LIMIT:
        raise Refusal(f"A page holds at most {PASSAGE_LIMIT:,} secrets and comments. Split it in two.")


def require_within_limits(note: Note) -> None:
    for text, what, limit in ((note.text, "text", TEXT_LIMIT), (note.facts, "facts", FACTS_LIMIT)):
        if len(text) - KEY_LENGTH * len(secrets_in(text)) > limit:
            raise Refusal(f"A page's {what} can be up to {limit:,} characters. Split it in two.")


def store(seat: Seat, saves: Sequence[Save]) -> None:
    """Inside a transaction, and for a seat that has been found to have the right."""
    now, notes = timezone.now(), [save.note for save in saves]
    news = [_note_the_change(seat, save) for save in saves]
    for note, is_news in zip(notes, news, strict=True):
        note.edited_at = now if is_news else note.edited_at
    for note, before in saves:
        if before:
            note.save(update_fields=[*_changed(note, before), "edited_at"])
    Note.objects.bulk_create(save.note for save in saves if not save.before)
    if any(not before or _changed(note, before) & {*LISTED_FIELDS, "deleted_at"} for note, before in saves):
        restamp(seat.campaign)
    _keep_secrets(seat, saves)
    _keep_earlier_versions(seat, saves)
    Version.objects.bulk_create(
        version_by(seat, now, note.readers, is_news, note=note)
        for note, is_news in zip(notes, news, strict=True)
    )
    index_notes(notes)
    if illustrated := [note for note in notes if note.readers != Readers.PRIVATE and ".jpg" in note.text]:
        Picture.objects.shown_in(seat.campaign_id, illustrated).exclude(uploader=None).update(uploader=None)


def _changed(note: Note, before: Note) -> set[str]:
    names = (field.attname for field in Note._meta.concrete_fields)
    return {name for name in names if getattr(note, name) != getattr(before, name)}


def _open_parts(note: Note) -> list[str]:
    """Its place may be a hidden page."""
    parts = {name: getattr(note, name) for name in KEPT_FIELDS if name != "place"}
    return list((parts | {"text": as_seen(note.text), "facts": as_seen(note.facts)}).values())


def _note_the_change(seat: Seat, save: Save) -> bool:
    """Whether one who knows none of its secrets would see it."""
    note, before = save
    if not before:
        return True
    if (note.title, note.former_titles) != (before.title, before.former_titles):
        former = {**note.former_titles, before.title: note.former_titles.get(before.title, before.readers)}
        former.pop(note.title, None)
        note.former_titles = dict(list(former.items())[-MOST_FORMER_TITLES:])
    if note.readers != before.readers and note.author_id == seat.pk and not note.persona_id:
        note.is_by_guide = seat.is_guide
    is_reworded = _open_parts(note) != _open_parts(before)
    is_written_in = is_reworded or (not seat.is_guide and state_of(note) != state_of(before))
    note.has_other_writers |= is_written_in and note.author_id != seat.pk
    return is_reworded or note.readers != before.readers


def _keep_secrets(seat: Seat, saves: Sequence[Save]) -> None:
    """What a guide hides belongs to whoever runs the campaign, unless the page is private."""
    rows = []
    for note, before in saves:
        is_own = not seat.is_guide or note.readers == Readers.PRIVATE
        earlier = set() if not before or seat.is_guide else {passage.key for passage in passages_of(before)}
        for passage in passages_of(note):
            if (passage.is_secret or is_own) and passage.key not in earlier:
                rows.append(Secret(note=note, key=passage.key, author=seat if is_own else None))
        if seat.is_guide and before and (before.readers == Readers.PRIVATE) != is_own:
            guides = note.secrets.filter(Q(author=None) | Q(author=seat))
            guides.update(author=seat if is_own else None)
    Secret.objects.bulk_create(rows, ignore_conflicts=True)


def passages_of(note: Note) -> tuple[Passage, ...]:
    return *passages_in(note.text), *passages_in(note.facts)


def _keep_earlier_versions(seat: Seat, saves: Sequence[Save]) -> None:
    earlier = {note.pk: (note, before) for note, before in saves if before}
    newest = Version.objects.filter(note__in=earlier).values_list("note").annotate(Max("pk"))
    for note_id, version_id in newest if earlier else ():
        note, before = earlier[note_id]
        if patch := patch_between(as_text(state_of(note)), as_text(state_of(before))):
            Version.objects.filter(pk=version_id).update(patch=patch)
        if seat.is_guide and _takes_words_back(note, before):
            note.versions.filter(readers=Readers.SHARED).update(readers=Readers.GUIDES)


def _takes_words_back(note: Note, before: Note) -> bool:
    """Then players lose the versions that hold them, or a slip of the guide's could never be mended."""
    had, has = (Counter(words_in(" ".join(_open_parts(each)))) for each in (before, note))
    gone, new = list(had - has), list(has - had)
    is_respelling = max(len(gone), len(new)) <= MOST_RESPELLED
    return bool(gone) and not (is_respelling and all(get_close_matches(word, new, 1, 0.66) for word in gone))
