"""Long PDFs. A job's row is the truth: the broker only wakes a worker, and may lose the message."""

import logging
from datetime import timedelta
from functools import partial

from django.db import transaction
from django.utils import timezone

from campaigns.acts import writing
from campaigns.models import Pdf, PrintJob, Seat
from toolkit import jobs
from toolkit.refusals import Refusal

from .documents import Document, asset_paths
from .heartbeat import heartbeat
from .pdf_cache import prune
from .renderer import render_pdf

logger = logging.getLogger(__name__)

SILENCE = timedelta(seconds=30)
TRIES = 2
AT_ONCE = 3

State = PrintJob.State


def submit(document: Document, printable_path: str) -> PrintJob:
    """Asking again for the same pages gives the same job, unless that failed."""
    seat, digest = document.asked.seat, document.digest
    with writing():
        Seat.objects.select_for_update().get(pk=seat.pk)
        own = jobs_of(seat)
        if same := PrintJob.objects.visible_to(seat).filter(pdf__digest=digest).exclude(state=State.FAILED):
            return same[0]
        if sum(job.is_unfinished for job in own) >= AT_ONCE:
            raise Refusal(f"You have {AT_ONCE} PDFs in the making. Let one finish first.")
        Pdf.objects.filter(seat=seat, digest=digest).only("pk").delete()
        pdf = Pdf.objects.create(
            seat=seat, digest=digest, html=document.html, stylesheets=document.stylesheets
        )
        job = PrintJob.objects.create(
            pdf=pdf,
            role=seat.role,
            title=document.title,
            printable_path=printable_path,
            pages_expected=document.pages,
        )
        prune(seat)
        _wake_worker(job.pk)
    return job


def replace(job: PrintJob, document: Document) -> PrintJob:
    with writing():
        Pdf.objects.filter(pk=job.pk).only("pk").delete()
        return submit(document, job.printable_path)


def jobs_of(seat: Seat) -> list[PrintJob]:
    """Newest first. Looking is what notices a dead worker, so no scheduler is needed."""
    own = PrintJob.objects.visible_to(seat).order_by("-pk")
    silent = own.filter(state__in=PrintJob.UNFINISHED, heard_at__lt=timezone.now() - SILENCE)
    for job in silent:
        # Of several who look at once, one changes the row.
        still_silent = PrintJob.objects.filter(pk=job.pk, state=job.state, heard_at=job.heard_at)
        with writing():
            if job.tries >= TRIES:
                why = "stopped before it had finished" if job.state == State.RUNNING else "never answered"
                still_silent.update(state=State.FAILED, failure=f"The server's PDF worker {why}.")
            elif still_silent.update(
                state=State.WAITING, tries=job.tries + 1, pages_set=0, heard_at=timezone.now()
            ):
                _wake_worker(job.pk)
    return list(own)


def _wake_worker(job_id: int) -> None:
    transaction.on_commit(partial(jobs.start_long, make_pdf, job_id))


@jobs.task
def make_pdf(job_id: int) -> None:
    job, pdf = PrintJob.objects.filter(pk=job_id), Pdf.objects.filter(pk=job_id)
    if not job.filter(state=State.WAITING).update(state=State.RUNNING, heard_at=timezone.now()):
        return
    try:
        html, stylesheets = pdf.values_list("html", "stylesheets").get()
        with heartbeat(job_id):
            content = render_pdf(html, asset_paths(stylesheets))
    except Exception:
        logger.exception("Print job %s failed.", job_id)
        job.update(state=State.FAILED, failure="Something in it could not be drawn.")
        return
    if content is None:
        job.update(state=State.FAILED, failure="This server cannot make PDFs, because it lacks Pango.")
        return
    with writing():
        pdf.update(content=content, html="")
        job.update(state=State.DONE, failure="")
