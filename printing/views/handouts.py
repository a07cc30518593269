"""A page of the journal on paper."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.access import seated
from campaigns.models import Seat
from campaigns.responses import page
from journal.reading import seen_note
from journal.secrets import hearers_for

from ..documents import PrintRequest
from ..handouts import handout
from ..queue import submit
from .jobs import as_page, as_pdf

MOST_SHORT_PAGES = 6
MOST_SHORT_HTML = 4 * 2**20


@seated
def pdf(request: HttpRequest, seat: Seat, note_id: int) -> HttpResponse:
    """A long page becomes a job, so that no sheet waits behind it."""
    note, asked = seen_note(seat, note_id), PrintRequest(request, seat)
    document, as_a_page = handout(asked, note), note.url("note-print")
    if document.pages <= MOST_SHORT_PAGES and len(document.html) <= MOST_SHORT_HTML:
        return as_pdf(document, as_a_page)
    if seat.is_borrowed:
        # A job is for its own seat alone.
        return redirect(asked.carried_to(as_a_page))
    return redirect(seat.campaign.url("print-job-pdf", submit(document, asked.carried_to(as_a_page)).pk))


@seated
def in_browser(request: HttpRequest, seat: Seat, note_id: int) -> HttpResponse:
    note = seen_note(seat, note_id)
    return as_page(handout(PrintRequest(request, seat), note, in_browser=True), note.url("journal-note"))


@seated
def options(request: HttpRequest, seat: Seat, note_id: int) -> HttpResponse:
    note = seen_note(seat, note_id)
    return page(
        request,
        seat,
        "printing/note.html",
        title=note.title,
        note_url=note.url,
        hearers=hearers_for(seat) if seat.is_guide else [],
        asked=PrintRequest(request, seat),
    )
