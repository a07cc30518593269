"""An import from its upload to its end. The work is a worker's, so that the web process stays free."""

import logging
from contextlib import suppress
from datetime import timedelta
from functools import partial

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.db.models import F
from django.shortcuts import get_object_or_404
from django.utils import timezone

from campaigns.acts import Act, act, writing
from campaigns.entries import NoteEdit
from campaigns.models import Seat
from toolkit import jobs
from toolkit.refusals import Refusal

from ..models import NoteImport
from . import applying, uploads
from .plans import require_fresh
from .previewing import make_preview
from .turns import Superseded, Turn
from .uploads import State, imports_of, preview_of, require_importer

logger = logging.getLogger(__name__)

SILENCE = timedelta(seconds=60)
TRIES = 2


def upload(seat: Seat, files: list[UploadedFile], listing: UploadedFile | None) -> NoteImport:
    require_importer(seat)
    job = uploads.receive(seat, files, listing)
    _wake_worker(job, state=State.READING, remark="")
    return job


@act
def begin(act: Act, job_id: int, ticked: set[str], ticks_all: bool) -> None:
    require_importer(act.seat)
    job = get_object_or_404(imports_of(act.seat), pk=job_id)
    if job.state in (State.STAGING, State.FINISHING, State.DONE):
        return
    if job.state != State.READY:
        raise Refusal("These notes are not ready to be imported. Reload the page.")
    preview = preview_of(job)
    require_fresh(act.seat, preview)
    chosen = [pk for pk in preview.held_ids if ticks_all or str(pk) in ticked]
    if not (preview.new.count or preview.changes or chosen):
        raise Refusal("Nothing would change. Tick the pages that their files should replace.")
    _wake_worker(job, state=State.STAGING, ticked=chosen, tries=0, percent=0)
    act.log(NoteEdit(), f"{act.seat} began to import notes.")


def revive(job: NoteImport) -> None:
    """Looking is what notices a dead worker."""
    if job.is_at_work and job.heard_at < timezone.now() - SILENCE:
        _wake_worker(job)


def _wake_worker(job: NoteImport, **values: object) -> None:
    """Of several who try at once, one changes the row."""
    row = NoteImport.objects.filter(pk=job.pk, turn=job.turn, state=job.state)
    with writing():
        if row.update(turn=job.turn + 1, heard_at=timezone.now(), **values):
            transaction.on_commit(partial(jobs.start_long, work, job.pk, job.turn + 1))


@jobs.task
def work(job_id: int, turn_number: int) -> None:
    if not (job := NoteImport.objects.filter(pk=job_id, turn=turn_number).first()) or not job.is_at_work:
        return
    turn = Turn(job)
    with suppress(Superseded):
        turn.record(tries=F("tries") + 1)
        if job.state == State.FINISHING or _reaches_the_switch(turn):
            applying.finish(turn)


def _reaches_the_switch(turn: Turn) -> bool:
    """Through all that can still be given up. True once the new pages are switched on."""
    try:
        if turn.job.tries >= TRIES:
            raise Refusal("The server's worker stopped before it had finished. Try fewer files at a time.")
        if turn.job.state == State.READING:
            make_preview(turn)
            return False
        applying.stage_and_switch_on(turn)
    except Superseded:
        raise
    except Refusal as refusal:
        why = str(refusal)
    except Exception:
        logger.exception("Import %s failed.", turn.job.pk)
        why = "Something went wrong on the server."
    else:
        return True
    # What failed may have come after the point of no return, such as telling the table.
    if NoteImport.objects.filter(pk=turn.job.pk, state__in=(State.READY, State.FINISHING)).exists():
        return turn.job.state == State.STAGING
    applying.erase_staged(turn)
    turn.record(state=State.FAILED, remark=why)
    uploads.drop(turn.job.parts.all())
    return False


def clear_up() -> None:
    """After those that nobody came back to."""
    for job in uploads.left_behind():
        if job.state in (State.STAGING, State.FINISHING):
            NoteImport.objects.filter(pk=job.pk).update(tries=TRIES)
            work(job.pk, job.turn)
        uploads.discard(job)
