"""One sheet on paper: as a PDF, or as a page for the browser to print."""

from django.http import HttpRequest, HttpResponse

from campaigns.access import seated
from campaigns.models import Seat
from campaigns.responses import page
from personas.access import seen_persona

from ..documents import PrintRequest
from ..sheets import sheet
from .jobs import as_page, as_pdf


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
