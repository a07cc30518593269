"""Writing, revealing and deleting the journal's notes."""

from copy import copy
from dataclasses import dataclass

from django.shortcuts import get_object_or_404
from django.utils import timezone

from campaigns.acts import Acting, act
from campaigns.cards import Card, assemble, entries_on
from campaigns.models import Audience, Note, NotePicture, Seat
from campaigns.models.journal import EDITED_FIELDS
from campaigns.taking_back import take_back
from toolkit.refusals import EditClash, NotAllowed, Refusal
from toolkit.text import digest_of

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
def add(acting: Acting, writing: Writing) -> None:
    if acting.campaign.notes.count() >= NOTE_LIMIT:
        raise Refusal(f"A journal holds at most {NOTE_LIMIT} notes. Delete one first.")
    blank = Note(campaign=acting.campaign, author=acting.seat, readers=Note.Readers.PRIVATE)
    _save(acting, _written(acting, blank, writing, blank.digest), writing)


@act
def edit(
    acting: Acting, note_id: int, writing: Writing, opened_digest: str, replaced_digest: str = ""
) -> None:
    """After a clash, `replaced_digest` is of the saved note that the editor was then shown."""
    stored = editable_note(acting.seat, note_id)
    note = _written(acting, stored, writing, opened_digest)
    if note.digest != stored.digest:
        if stored.digest != (replaced_digest or opened_digest):
            raise EditClash
        _save(acting, note, writing)
        if stored.readers == Note.Readers.SHARED != note.readers:
            _take_back(acting, note)


def _written(acting: Acting, stored: Note, writing: Writing, opened_digest: str) -> Note:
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
        _require_keeper(acting, stored)
        if note.readers == Note.Readers.PRIVATE and note.author_id != acting.seat.pk:
            raise NotAllowed("Only its author can make a note private.")
        _note_authors_role(acting, note)
    return note


def _note_authors_role(acting: Acting, note: Note) -> None:
    if note.author_id == acting.seat.pk:
        note.is_by_guide = acting.seat.is_guide


def _save(acting: Acting, note: Note, writing: Writing) -> None:
    note.edited_at = timezone.now()
    note.save()
    if writing.jpeg:
        NotePicture.objects.update_or_create(note=note, defaults={"jpeg": writing.jpeg})
    elif writing.remove_picture:
        NotePicture.objects.filter(note=note).delete()
    _log(acting, note, "wrote in the journal")


@act
def reveal(acting: Acting, note_id: int) -> None:
    """Shares it as a handout, and lays it on every table. It can be shown again later."""
    note = seen_note(acting.seat, note_id)
    _require_keeper(acting, note)
    shown = {"note": note.pk, "title": note.title, "picture": note.picture_digest, "who": str(acting.seat)}
    shown["before"] = {"readers": note.readers, "is_handout": note.is_handout}
    if note.readers != Note.Readers.SHARED:
        note.readers, note.is_handout = Note.Readers.SHARED, True
        _note_authors_role(acting, note)
        note.save(update_fields=["readers", "is_handout", "is_by_guide"])
    acting.log("handout", f"{acting.seat} showed the table a handout: {note}", shown)


def require_handout_keeper(shown: Card, seat: Seat) -> None:
    if not seen_note(seat, shown.entry.data["note"]).is_kept_by(seat):
        raise NotAllowed(f"That handout is now for the {seat.campaign.game.guide} to take back.")
    # Release 0.2.0 did not keep that.
    if "before" not in shown.entry.data:
        raise Refusal("It is not known who could read that note before. Change its readers in the journal.")


def undo_reveal(acting: Acting, shown: Card) -> None:
    """A note that the card shared goes back to its earlier readers."""
    note = seen_note(acting.seat, shown.entry.data["note"])
    if (before := shown.entry.data["before"])["readers"] != Note.Readers.SHARED:
        Note.objects.filter(pk=note.pk).update(readers=before["readers"], is_handout=before["is_handout"])
        _take_back(acting, note)
    else:
        take_back(acting, shown.entry, f"{acting.seat} took a handout back.")


@act
def delete(acting: Acting, note_id: int) -> None:
    note = seen_note(acting.seat, note_id)
    _require_keeper(acting, note)
    _log(acting, note, "deleted a note")
    _take_back(acting, note)
    note.delete()


def _take_back(acting: Acting, note: Note) -> None:
    """The cards that showed it hold its title."""
    handouts = acting.campaign.entries.filter(kind="handout", data__note=note.pk)
    for shown in assemble(entries_on(handouts.values_list("pk", flat=True))):
        if not shown.is_void:
            take_back(acting, shown.entry, f"{acting.seat} took a handout back.")


def _require_keeper(acting: Acting, note: Note) -> None:
    if not note.is_kept_by(acting.seat):
        raise NotAllowed(f"That is for the note's author or the {acting.campaign.game.guide} to do.")


def _log(acting: Acting, note: Note, did: str) -> None:
    """The log gets none of a note's words, because its readers can change and an entry's cannot."""
    acting.log("journal", f"{acting.seat} {did}.", {"note": note.pk}, audience=Audience.OWNER, on_table=False)
