"""A worker's second task: doing what a preview showed.

New pages are stored as if long deleted, and one act then switches them all on. Until that act, a failure
leaves nothing. After it, the changes to other pages follow, and a worker that dies is replaced.
"""

import json
from collections.abc import Iterable, Iterator
from copy import copy

from campaigns.acts import Act, act, fresh_key
from campaigns.entries import NoteEdit
from campaigns.models import Campaign, Note, NotePicture, Seat
from toolkit.database import batches
from toolkit.refusals import Refusal
from toolkit.text import counted

from ..deleting import ERASED_AT_A_TIME, earliest_kept, erase
from ..directory import restamp
from ..handout_cards import take_handouts_back
from ..models import ImportedFile, ImportPart, NoteImport, Picture
from ..notes import blank_note
from ..pictures import set_heads_aside
from ..saving import Save, require_room, store
from .plans import Change, Preview, require_fresh
from .turns import Turn
from .uploads import Kind, State, contents_of, drop, part_batches, preview_of, require_importer

# In the bytes of `batches`, which then makes transactions of about a twentieth of a second.
_PAGE, _CHARACTER, _LINK = 50_000, 20, 1500


def _weight(change: Change) -> int:
    """Storing a page costs far more than its bytes, as its words and links are indexed."""
    text = change.values.get("text", "") + change.values.get("facts", "")
    pages = 1 + 2 * bool(change.note_id and change.values) + 4 * bool(change.values.get("picture_digest"))
    return pages * _PAGE + len(text) * _CHARACTER + (text.count("[[") + text.count("](")) * _LINK


def _changes(job: NoteImport, kind: ImportPart.Kind) -> Iterator[Change]:
    return map(Change.model_validate_json, contents_of(job, kind))


def stage_and_switch_on(turn: Turn) -> None:
    job, preview, seat = turn.job, preview_of(turn.job), turn.seat()
    erase_staged(turn)
    done, pictures = 0, set[str]()
    for changes in batches(_changes(job, Kind.NEW_PAGE), _weight):
        notes = [blank_note(seat, **change.values) for change in changes]
        for note in notes:
            note.is_handout, note.deleted_at = True, earliest_kept()
        with turn.writing(percent=100 * done // (preview.new.count + len(preview.note_ids))):
            store(seat, [Save(note) for note in notes])
            _keep_heads(job, [note for note in notes if note.picture_digest])
            _remember(zip(notes, changes, strict=True))
            job.parts.create(kind=Kind.STAGED_IDS, content=json.dumps([note.pk for note in notes]).encode())
        done += len(notes)
        pictures.update(*map(_shown_by, changes))
    _keep_pictures(turn, seat, pictures)
    turn.let_others_in()
    _switch_on(seat, fresh_key(), turn, preview)


def _staged_ids(job: NoteImport) -> list[int]:
    return [pk for ids in contents_of(job, Kind.STAGED_IDS) for pk in json.loads(ids)]


def erase_staged(turn: Turn) -> None:
    note_ids = _staged_ids(turn.job)
    for start in range(0, len(note_ids), ERASED_AT_A_TIME):
        with turn.writing():
            erase(note_ids[start : start + ERASED_AT_A_TIME])
    drop(turn.job.parts.filter(kind=Kind.STAGED_IDS))


@act
def _switch_on(act: Act, turn: Turn, preview: Preview) -> None:
    require_importer(act.seat)
    require_fresh(act.seat, preview)
    require_room(act.campaign, preview.new.count)
    turn.record(state=State.FINISHING)
    staged = act.campaign.notes.filter(pk__in=_staged_ids(turn.job))
    if staged.update(deleted_at=None) != preview.new.count:
        raise Refusal("This import was left for too long. Choose the files again.")
    turn.job.parts.filter(kind=Kind.STAGED_IDS).delete()
    restamp(act.campaign)
    act.log(NoteEdit(), f"{act.seat} imported notes into the journal.")
    take_handouts_back(act, preview.hidden_ids)


def finish(turn: Turn) -> None:
    """It can be run again from the start: a page that has had its change is passed over."""
    job, preview, seat, ticked = turn.job, preview_of(turn.job), turn.seat(), set(turn.job.ticked)
    wanted = (each for each in _changes(job, Kind.CHANGE) if not each.needs_tick or each.note_id in ticked)
    done, missed = preview.new.count, 0
    for changes in batches(wanted, _weight):
        _keep_pictures(turn, seat, set[str]().union(*map(_shown_by, changes)))
        with turn.writing(percent=100 * done // (preview.new.count + len(preview.note_ids) or 1)):
            seat.campaign = Campaign.objects.select_for_update().get(pk=seat.campaign_id)
            missed += _update(job, seat, changes)
        done += sum(bool(change.values) for change in changes)
    remark = f"Someone was just saving {counted(missed, 'page')} of these, so that was left as they saved it."
    turn.record(state=State.DONE, remark=remark if missed else "")
    drop(job.parts.exclude(kind=Kind.PREVIEW))


def _update(job: NoteImport, seat: Seat, changes: list[Change]) -> int:
    """How many were left alone, because they have been saved since the preview."""
    stored = Note.objects.visible_to(seat).in_bulk([change.note_id for change in changes])
    saves, followed = [], []
    for change in changes:
        if not (before := stored.get(change.note_id)):
            continue
        note = copy(before)
        vars(note).update(change.values)
        if note.digest != before.digest:
            if before.digest != change.was:
                continue
            saves.append(Save(note, before))
        followed.append((note, change))
    if saves:
        store(seat, saves)
    repictured = [note for note, before in saves if before and note.picture_digest != before.picture_digest]
    set_heads_aside(seat, repictured)
    _keep_heads(job, [note for note in repictured if note.picture_digest])
    _remember(followed)
    return len(changes) - len(followed)


def _remember(pages: Iterable[tuple[Note, Change]]) -> None:
    rows = [ImportedFile(note=note, digests=it.digests, pictures=it.pictures) for note, it in pages]
    ImportedFile.objects.bulk_create(
        rows, update_conflicts=True, update_fields=["digests", "pictures"], unique_fields=["note"]
    )


def _shown_by(change: Change) -> set[str]:
    return {digest for digest in change.pictures.values() if digest in change.values.get("text", "")}


def _keep_pictures(turn: Turn, seat: Seat, digests: set[str]) -> None:
    for part_ids in part_batches(turn.job.parts.filter(kind=Kind.PICTURE, name__in=digests)):
        parts = ImportPart.objects.filter(pk__in=part_ids).values_list("name", "content")
        rows = [Picture(campaign_id=seat.campaign_id, digest=digest, jpeg=jpeg) for digest, jpeg in parts]
        with turn.writing():
            Picture.objects.bulk_create(rows, ignore_conflicts=True)


def _keep_heads(job: NoteImport, notes: list[Note]) -> None:
    """A file that came without its picture can name one that the journal has."""
    if not notes:
        return
    digests = {note.picture_digest for note in notes}
    jpegs = dict(job.parts.filter(kind=Kind.PICTURE, name__in=digests).values_list("name", "content"))
    kept = Picture.objects.filter(campaign=notes[0].campaign_id, digest__in=digests - jpegs.keys())
    jpegs.update(kept.values_list("digest", "jpeg"))
    NotePicture.objects.bulk_create(
        NotePicture(note=note, jpeg=jpegs[note.picture_digest])
        for note in notes
        if note.picture_digest in jpegs
    )
