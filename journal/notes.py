"""Writing a page, and bringing back an earlier version of it."""

from collections.abc import Container
from copy import copy
from dataclasses import asdict, dataclass

from django.http import Http404

from campaigns.acts import Act, act
from campaigns.entries import NoteEdit
from campaigns.models import Note, NotePicture, Seat
from campaigns.models.journal import EDITED_FIELDS, Readers
from campaigns.seating import first_guide
from toolkit.refusals import EditClash, Refusal
from toolkit.text import short_digest

from . import persona_pages
from .directory import Directory
from .handout_cards import take_handouts_back
from .merging import with_unseen
from .models import Picture
from .passages import as_seen, closed, cut_out, passages_in, with_keys
from .past import versions_seen
from .pictures import set_heads_aside
from .reading import as_edited, folder_of, own_keys
from .renames import keeping_links
from .rights import editable_note, require_lockable, require_readers
from .saving import Save, passages_of, require_few_passages, require_room, require_within_limits, store


@dataclass(frozen=True)
class Writing:
    """What the editor holds. None leaves a field as it is."""

    title: str
    text: str = ""
    readers: str = ""
    """Empty leaves them as they are, and `is_handout` too."""
    is_handout: bool = False
    kind: str | None = None
    aliases: str | None = None
    tags: str | None = None
    place: str | None = None
    facts: str | None = None
    caption: str | None = None
    jpeg: bytes | None = None
    remove_picture: bool = False
    forget_titles: bool = False
    """Whether the table should stop knowing the page by any title but this one."""


def blank_note(seat: Seat, **fields: str) -> Note:
    readers = Readers.GUIDES if seat.is_guide else Readers.PRIVATE
    return Note(campaign=seat.campaign, author=seat, readers=readers, is_by_guide=seat.is_guide, **fields)


@act
def add(act: Act, writing: Writing) -> None:
    require_room(act.campaign)
    blank = blank_note(act.seat)
    blank.readers = Readers.PRIVATE
    note = _with_changes(act.seat, blank, _typed_over(blank, writing, blank.digest))
    note.persona = persona_pages.npc_waiting_for(note, act.seat)
    _save(act, Save(note), writing.jpeg)


@act
def edit(act: Act, note_id: int, writing: Writing, opened_digest: str, replaced_digest: str = "") -> None:
    """After a clash, `replaced_digest` is of the saved page that the editor was then shown."""
    stored = editable_note(act.seat, note_id)
    shown = as_edited(stored, act.seat)
    changes = _typed_over(shown, writing, opened_digest)
    note = _with_changes(act.seat, stored, changes)
    if writing.forget_titles and act.seat.is_guide:
        titles = stored.former_titles | {stored.title: stored.readers}
        note.former_titles = {
            title: Readers.GUIDES if was == Readers.SHARED else was for title, was in titles.items()
        }
    elif not changes:
        return
    if changes and shown.digest != (replaced_digest or opened_digest):
        raise EditClash
    if note.readers == Readers.PRIVATE != stored.readers and not act.seat.is_guide:
        _leave_the_guides_their_words(act.seat, note, stored)
    _save(act, Save(note, stored), writing.jpeg)


def _leave_the_guides_their_words(seat: Seat, note: Note, stored: Note) -> None:
    """In a page of their own. To refuse would tell the author that there were some."""
    earlier, known = {each.key for each in passages_of(stored)}, own_keys(seat, stored)
    own = {each.key for each in passages_of(note) if each.key in known or each.key not in earlier}
    if cuts := [
        cut.text.strip() for text in (note.text, note.facts) for cut in cut_out(closed(text), own)[1]
    ]:
        guide = first_guide(seat.campaign)
        store(guide, [Save(blank_note(guide, title=f"On {note.title}"[:120], text="\n\n".join(cuts)))])
        note.text, note.facts = as_seen(note.text, own), as_seen(note.facts, own)


@act
def restore(act: Act, note_id: int, version_id: int) -> None:
    """It is a save like any other, so it loses nothing. The page keeps its readers."""
    stored = editable_note(act.seat, note_id)
    state = next(
        (state for version, state in versions_seen(stored, act.seat) if version.pk == version_id), None
    )
    if state is None:
        raise Http404
    shown = as_edited(stored, act.seat)
    changes = {name: value for name, value in state.items() if value != getattr(shown, name, value)}
    if stored.persona_id:
        changes.pop("title", None)
    kept = Picture.objects.filter(campaign=act.campaign, digest=changes.get("picture_digest", "")).first()
    if changes.get("picture_digest") and not kept:
        del changes["picture_digest"]
    if changes:
        _save(act, Save(_with_changes(act.seat, stored, changes), stored), bytes(kept.jpeg) if kept else None)


def _typed_over(shown: Note, writing: Writing, opened_digest: str) -> dict[str, str | bool]:
    """Only what this editor changed, so a stale page cannot share what another has hidden."""
    typed = copy(shown)
    values = {name: value for name, value in asdict(writing).items() if value is not None}
    if not writing.readers:
        del values["readers"], values["is_handout"]
    if writing.jpeg or writing.remove_picture:
        values["picture_digest"] = short_digest(writing.jpeg) if writing.jpeg else ""
    vars(typed).update(values)
    opened = dict(zip(EDITED_FIELDS, opened_digest.split("."), strict=False))
    # "Replace the saved text" replaces the text, changed or not. A picture is sent only to change it.
    return {
        name: values[name]
        for name, digest in zip(EDITED_FIELDS, typed.digest.split("."), strict=True)
        if getattr(typed, name) != getattr(shown, name)
        and (name in ("text", "picture_digest") or digest != opened.get(name))
    }


def _with_changes(seat: Seat, stored: Note, changes: dict[str, str] | dict[str, str | bool]) -> Note:
    note, own = copy(stored), own_keys(seat, stored)
    vars(note).update(changes)
    if changes.keys() & {"readers", "is_handout"}:
        require_readers(stored, seat, note.readers)
    if changes.get("is_handout"):
        require_lockable(stored, seat)
    is_private = note.readers == Readers.PRIVATE
    if "title" in changes and stored.persona_id:
        raise Refusal(f"This page has the name of {stored}'s sheet. Change it there.")
    is_new_place = "place" in changes and note.place and not (seat.is_guide or is_private)
    if is_new_place and not Directory(seat).resolve(note.place, folder_of(note)):
        raise Refusal(f"No page is called “{note.place}”. Write that one first, or leave “Lies in” empty.")
    for name in changes.keys() & {"text", "facts"}:
        setattr(note, name, _merged(getattr(note, name), getattr(stored, name), own))
    require_within_limits(note)
    return note


def _merged(typed: str, stored: str, own: Container[str]) -> str:
    require_few_passages(typed)
    typed = with_keys(typed, stored, own)
    if not isinstance(own, set):
        return typed
    return with_unseen(typed, stored, own | {passage.key for passage in passages_in(typed)})


def _is_relisted(note: Note, before: Note) -> bool:
    return any(getattr(note, name) != getattr(before, name) for name in ("title", "former_titles", "readers"))


def _save(act: Act, save: Save, jpeg: bytes | None) -> None:
    note, before = save
    with keeping_links(act.seat, [note] if not before or _is_relisted(note, before) else []):
        store(act.seat, [save])
    if note.picture_digest != (before.picture_digest if before else ""):
        set_heads_aside(act.seat, [note], is_own=bool(before and before.readers == Readers.PRIVATE))
        if jpeg:
            NotePicture.objects.create(note=note, jpeg=jpeg)
    act.log(NoteEdit(note=note.pk), f"{act.seat} wrote in the journal.")
    if before and before.is_shared and not note.is_shared:
        take_handouts_back(act, [note.pk])
