"""PDFs in the database, so that one is not drawn twice."""

import logging

from django.db import connection
from django.utils import timezone

from campaigns.acts import writing
from campaigns.models import Pdf, Seat
from campaigns.models.printing import KEPT_FOR
from toolkit import jobs

from .documents import Document, asset_paths
from .renderer import render_pdf

logger = logging.getLogger(__name__)

SHORT_ONES_KEPT = 30
LONG_ONES_KEPT = 10


def pdf_of(document: Document) -> bytes | None:
    """Waits for a worker if need be. None if there is none that can draw it."""
    seat, digest = document.asked.seat, document.digest
    for content in Pdf.objects.filter(seat=seat, digest=digest).values_list("content", flat=True):
        if content:
            return bytes(content)
    if not connection.in_atomic_block:
        # Others can use the pooled connection while this request waits.
        connection.close()
    try:
        pdf = jobs.run(render_pdf, document.html, asset_paths(document.stylesheets))
    except jobs.JobFailed:
        logger.exception("No worker made the PDF.")
        return None
    if pdf:
        with writing():
            Pdf.objects.bulk_create([Pdf(seat=seat, digest=digest, content=pdf)], ignore_conflicts=True)
            prune(seat)
    return pdf


def prune(seat: Seat) -> None:
    """Drop everyone's old PDFs, and this seat's surplus."""
    newest = Pdf.objects.filter(seat=seat).order_by("-asked_at").values_list("pk", flat=True)
    surplus = [*newest.filter(job=None)[SHORT_ONES_KEPT:], *newest.exclude(job=None)[LONG_ONES_KEPT:]]
    old = Pdf.objects.filter(asked_at__lt=timezone.now() - KEPT_FOR)
    (old | Pdf.objects.filter(pk__in=surplus)).only("pk").delete()
