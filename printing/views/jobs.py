"""The ways to answer with a document, and the pages of a print job."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaigns.access import seated
from campaigns.models import PrintJob, Seat
from campaigns.responses import is_htmx, page
from toolkit.web import saved_as

from ..documents import Document
from ..pdf_cache import pdf_of
from ..queue import jobs_of, replace
from ..stored_jobs import as_it_is_now


def as_pdf(document: Document, printable_path: str) -> HttpResponse:
    if pdf := pdf_of(document):
        return _served(pdf, document.title)
    return redirect(document.asked.carried_to(printable_path, no_pdf="1"))


def as_page(document: Document, way_back: str) -> HttpResponse:
    request = document.asked.request
    shown = {"in_browser": True, "no_pdf": "no_pdf" in request.GET, "way_back": way_back}
    return render(request, document.template, document.context | shown)


@seated
def job(request: HttpRequest, seat: Seat, job_id: int) -> HttpResponse:
    for found in jobs_of(seat):
        if found.pk == job_id:
            template = "printing/progress.html" if is_htmx(request) else "printing/job.html"
            return page(request, seat, template, job=found)
    raise Http404


@seated
def job_pdf(request: HttpRequest, seat: Seat, job_id: int) -> HttpResponse:
    found = get_object_or_404(PrintJob.objects.visible_to(seat).select_related("pdf"), pk=job_id)
    if not found.pdf.content:
        return redirect(seat.campaign.url("print-job", job_id))
    if (document := as_it_is_now(found, request, seat)) and document.digest != found.pdf.digest:
        messages.success(request, "It has changed since you asked for it, so it is being made again.")
        return redirect(seat.campaign.url("print-job", replace(found, document).pk))
    return _served(bytes(found.pdf.content), found.title)


def _served(pdf: bytes, title: str) -> HttpResponse:
    return HttpResponse(pdf, "application/pdf", headers=saved_as(title, suffix="pdf", inline=True))
