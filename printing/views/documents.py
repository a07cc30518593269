"""The Print page, each document on it, and single sheets."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.access import seated
from campaigns.models import Seat
from campaigns.responses import go_to, page
from personas.access import seen_persona
from personas.hooks import persona_hooks

from ..catalogue import printable_for, printables_of
from ..documents import PrintRequest
from ..queue import jobs_of, submit
from ..sheets import party_of, sheet
from .jobs import as_page, as_pdf


@seated
def print_page(request: HttpRequest, seat: Seat) -> HttpResponse:
    campaign = seat.campaign
    return page(
        request,
        seat,
        "printing/print.html",
        asked=PrintRequest(request, seat),
        party=list(party_of(seat)),
        printables=[each for each in printables_of(campaign.game) if seat.is_guide or not each.for_guides],
        shelves={shelf.slug: shelf for shelf in persona_hooks(campaign.game).shelves},
        jobs=jobs_of(seat),
    )


@seated
def document_pdf(request: HttpRequest, seat: Seat, slug: str) -> HttpResponse:
    """A short document is a link. A long one is posted, and becomes a job."""
    printable, as_a_page = printable_for(seat, slug), seat.campaign.url("printable", slug)
    if not printable.is_long:
        return as_pdf(printable.compose(PrintRequest(request, seat)), as_a_page)
    if request.method != "POST":
        return redirect(f"{seat.campaign.url('print')}#{slug}")
    asked = PrintRequest(request, seat)
    job = submit(printable.compose(asked), asked.carried_to(as_a_page))
    return go_to(request, seat.campaign.url("print-job", job.pk))


@seated
def document_page(request: HttpRequest, seat: Seat, slug: str) -> HttpResponse:
    return as_page(printable_for(seat, slug).compose(PrintRequest(request, seat)), seat.campaign.url("print"))


@seated
def sheet_pdf(request: HttpRequest, seat: Seat, persona_id: int) -> HttpResponse:
    persona = seen_persona(seat, persona_id)
    return as_pdf(sheet(PrintRequest(request, seat), persona), persona.url("sheet-print"))


@seated
def sheet_print(request: HttpRequest, seat: Seat, persona_id: int) -> HttpResponse:
    persona = seen_persona(seat, persona_id)
    return as_page(sheet(PrintRequest(request, seat), persona), persona.url("sheet"))


@seated
def sheet_options(request: HttpRequest, seat: Seat, persona_id: int) -> HttpResponse:
    persona = seen_persona(seat, persona_id)
    return page(request, seat, "printing/sheet.html", persona=persona, asked=PrintRequest(request, seat))
