"""Writing, revealing and deleting the journal's notes."""

from dataclasses import dataclass

from django.shortcuts import get_object_or_404
from django.utils import timezone

from .acts import Turn, act
from .cards import whole_card
from .digests import digest_of
from .models import Audience, Note, NotePicture, Seat
from .refusals import NotAllowed, NoteClash, Refusal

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


def seen_note(seat: Seat, note_id: int) -> Note:
    return get_object_or_404(Note.objects.visible_to(seat), pk=note_id)


def editable_note(seat: Seat, note_id: int) -> Note:
    note = seen_note(seat, note_id)
    if not note.is_open_to_edits_by(seat):
        raise NotAllowed("You can read this, but not edit it.")
    return note


@act
def add(turn: Turn, writing: Writing) -> None:
    if turn.campaign.notes.count() >= NOTE_LIMIT:
        raise Refusal(f"A journal holds at most {NOTE_LIMIT} notes. Delete one first.")
    note = Note(campaign=turn.campaign, author=turn.seat, readers=Note.Readers.PRIVATE)
    _write(turn, note, writing)
    _save(turn, note, writing)


@act
def edit(turn: Turn, note_id: int, writing: Writing, opened_digest: str) -> None:
    note = editable_note(turn.seat, note_id)
    stored_digest, was_shared = note.digest, note.readers == Note.Readers.SHARED
    _write(turn, note, writing)
    if note.digest != stored_digest:
        if stored_digest != opened_digest:
            raise NoteClash
        _save(turn, note, writing)
        if was_shared and note.readers != Note.Readers.SHARED:
            _take_back(turn, note)


def _write(turn: Turn, note: Note, writing: Writing) -> None:
    if writing.readers:
        _require_keeper(turn, note)
        if writing.readers == Note.Readers.PRIVATE and note.author_id != turn.seat.pk:
            raise NotAllowed("Only its author can make a note private.")
        note.readers, note.is_handout = writing.readers, writing.is_handout
    note.title, note.text, note.caption = writing.title, writing.text, writing.caption
    if writing.jpeg or writing.remove_picture:
        note.picture_digest = digest_of(writing.jpeg)[:16] if writing.jpeg else ""


def _save(turn: Turn, note: Note, writing: Writing) -> None:
    note.edited_at = timezone.now()
    note.save()
    if writing.jpeg:
        NotePicture.objects.update_or_create(note=note, defaults={"jpeg": writing.jpeg})
    elif writing.remove_picture:
        NotePicture.objects.filter(note=note).delete()
    _log(turn, note, "wrote in the journal")


@act
def reveal(turn: Turn, note_id: int) -> None:
    """Shares it as a handout, and lays it on every table. It can be shown again later."""
    note = seen_note(turn.seat, note_id)
    _require_keeper(turn, note)
    if note.readers != Note.Readers.SHARED:
        note.readers, note.is_handout = Note.Readers.SHARED, True
        note.save(update_fields=["readers", "is_handout"])
    shown = {"note": note.pk, "title": note.title, "picture": note.picture_digest, "who": str(turn.seat)}
    turn.log("handout", f"{turn.seat} showed the table a handout: {note}", shown)


@act
def delete(turn: Turn, note_id: int) -> None:
    note = seen_note(turn.seat, note_id)
    _require_keeper(turn, note)
    _log(turn, note, "deleted a note")
    _take_back(turn, note)
    note.delete()


def _take_back(turn: Turn, note: Note) -> None:
    """The cards that showed it would lead nowhere."""
    for shown in map(whole_card, turn.campaign.entries.filter(kind="handout", data__note=note.pk)):
        if not shown.is_void:
            turn.log("void", f"{turn.seat} took a handout back.", {"label": "Taken back"}, amends=shown.entry)


def _require_keeper(turn: Turn, note: Note) -> None:
    if not note.is_kept_by(turn.seat):
        raise NotAllowed(f"That is for the note's author or the {turn.campaign.game.guide} to do.")


def _log(turn: Turn, note: Note, did: str) -> None:
    """The log gets none of a note's words, because its readers can change and an entry's cannot."""
    turn.log("journal", f"{turn.seat} {did}.", {"note": note.pk}, audience=Audience.OWNER, on_table=False)
