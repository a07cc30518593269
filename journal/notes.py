"""Writing, revealing and deleting the journal's notes."""

from copy import copy
from dataclasses import dataclass

from django.utils import timezone

from campaigns.acts import Act, act
from campaigns.entries import NoteEdit
from campaigns.models import Note, NotePicture, Seat
from campaigns.models.journal import EDITED_FIELDS
from toolkit.refusals import EditClash, NotAllowed, Refusal
from toolkit.text import digest_of

from .handout_cards import EarlierReaders, Handout, seen_note, take_handouts_back

NOTE_LIMIT = 1000
PICTURE_SIDE = 1600


@dataclass(frozen=True)
class Writing:
    """What the editor holds."""

    title: str
    text: str = ""
    readers: str = ""
    """Empty leaves them as they are, and `is_handout` too."""
    is_handout: bool = False
    caption: str = ""
    jpeg: bytes | None = None
    remove_picture: bool = False


def editable_note(seat: Seat, note_id: int) -> Note:
    note = seen_note(seat, note_id)
    if not note.is_open_to_edits_by(seat):
        raise NotAllowed("You can read this, but not edit it.")
    return note


@act
def add(act: Act, writing: Writing) -> None:
    if act.campaign.notes.count() >= NOTE_LIMIT:
        raise Refusal(f"A journal holds at most {NOTE_LIMIT} notes. Delete one first.")
    blank = Note(campaign=act.campaign, author=act.seat, readers=Note.Readers.PRIVATE)
    _save(act, _written(act, blank, writing, blank.digest), writing)


@act
def edit(act: Act, note_id: int, writing: Writing, opened_digest: str, replaced_digest: str = "") -> None:
    """After a clash, `replaced_digest` is of the saved note that the editor was then shown."""
    stored = editable_note(act.seat, note_id)
    note = _written(act, stored, writing, opened_digest)
    if note.digest != stored.digest:
        if stored.digest != (replaced_digest or opened_digest):
            raise EditClash
        _save(act, note, writing)
        if stored.readers == Note.Readers.SHARED != note.readers:
            take_handouts_back(act, note.pk)


def _written(act: Act, stored: Note, writing: Writing, opened_digest: str) -> Note:
    """Only what this editor changed is written, so a stale page cannot share what another has hidden."""
    typed, note = copy(stored), copy(stored)
    typed.title, typed.text, typed.caption = writing.title, writing.text, writing.caption
    if writing.readers:
        typed.readers, typed.is_handout = writing.readers, writing.is_handout
    if writing.jpeg or writing.remove_picture:
        typed.picture_digest = digest_of(writing.jpeg)[:16] if writing.jpeg else ""
    opened = dict(zip(EDITED_FIELDS, opened_digest.split("."), strict=False))
    for name, digest in zip(EDITED_FIELDS, typed.digest.split("."), strict=True):
        # "Replace the saved text" replaces the text, changed or not. A picture is sent only to change it.
        if name in ("text", "picture_digest") or digest != opened.get(name):
            setattr(note, name, getattr(typed, name))
    if (note.readers, note.is_handout) != (stored.readers, stored.is_handout):
        _require_keeper(act, stored)
        if note.readers == Note.Readers.PRIVATE and note.author_id != act.seat.pk:
            raise NotAllowed("Only its author can make a note private.")
        _note_authors_role(act, note)
    return note


def _note_authors_role(act: Act, note: Note) -> None:
    if note.author_id == act.seat.pk:
        note.is_by_guide = act.seat.is_guide


def _save(act: Act, note: Note, writing: Writing) -> None:
    note.edited_at = timezone.now()
    note.save()
    if writing.jpeg:
        NotePicture.objects.update_or_create(note=note, defaults={"jpeg": writing.jpeg})
    elif writing.remove_picture:
        NotePicture.objects.filter(note=note).delete()
    act.log(NoteEdit(note=note.pk), f"{act.seat} wrote in the journal.")


@act
def reveal(act: Act, note_id: int) -> None:
    """Shares it as a handout, and lays it on every table. It can be shown again later."""
    note = seen_note(act.seat, note_id)
    _require_keeper(act, note)
    before = EarlierReaders(readers=Note.Readers(note.readers), is_handout=note.is_handout)
    shown = Handout(
        note=note.pk, title=note.title, picture=note.picture_digest, who=str(act.seat), before=before
    )
    if note.readers != Note.Readers.SHARED:
        note.readers, note.is_handout = Note.Readers.SHARED, True
        _note_authors_role(act, note)
        note.save(update_fields=["readers", "is_handout", "is_by_guide"])
    act.log(shown, f"{act.seat} showed the table a handout: {note}")


@act
def delete(act: Act, note_id: int) -> None:
    note = seen_note(act.seat, note_id)
    _require_keeper(act, note)
    act.log(NoteEdit(note=note.pk), f"{act.seat} deleted a note.")
    take_handouts_back(act, note.pk)
    note.delete()


def _require_keeper(act: Act, note: Note) -> None:
    if not note.is_kept_by(act.seat):
        raise NotAllowed(f"That is for the note's author or the {act.campaign.game.guide} to do.")
