"""Importing notes, and exporting them."""

from functools import partial

from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.access import guide_only, seated
from campaigns.models import Seat
from campaigns.responses import go_to, is_htmx, key_of, page
from toolkit.downloads import download_archive

from . import importing
from .exporting import write_journal
from .uploads import State, imports_of, preview_of, require_importer
from .vaults import NOTE_SUFFIXES, PICTURE_SUFFIXES, TOO_LARGE, UPLOAD_MEGABYTES


@seated
def export(request: HttpRequest, seat: Seat) -> FileResponse:
    return download_archive(request, partial(write_journal, seat), f"{seat.campaign} notes", "zip")


@guide_only
def choose(request: HttpRequest, seat: Seat) -> HttpResponse:
    require_importer(seat)
    if request.method == "POST":
        job = importing.upload(seat, request.FILES.getlist("files"), request.FILES.get("listing"))
        return go_to(request, seat.campaign.url("note-import", job.pk))
    return page(
        request,
        seat,
        "journal/folders/choose.html",
        unfinished=imports_of(seat).exclude(state__in=(State.DONE, State.FAILED)).first(),
        suffixes=",".join((*NOTE_SUFFIXES, *PICTURE_SUFFIXES)),
        megabytes=UPLOAD_MEGABYTES,
        too_large=TOO_LARGE,
    )


@guide_only
def follow(request: HttpRequest, seat: Seat, job_id: int) -> HttpResponse:
    """Its progress, its preview or its outcome. A POST answers the preview."""
    require_importer(seat)
    job = get_object_or_404(imports_of(seat), pk=job_id)
    if request.method == "POST":
        importing.begin(
            seat, key_of(request), job.pk, set(request.POST.getlist("ticked")), "all" in request.POST
        )
        return go_to(request, request.path)
    importing.revive(job)
    if is_htmx(request):
        return (
            page(request, seat, "journal/folders/progress.html", job=job)
            if job.is_at_work
            else go_to(request, request.path)
        )
    preview = preview_of(job) if job.state in (State.READY, State.DONE) else None
    template = "preview" if job.state == State.READY else "import"
    return page(request, seat, f"journal/folders/{template}.html", job=job, preview=preview)
