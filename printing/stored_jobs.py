"""A job is kept for a week, in which words that it holds may be taken back."""

from urllib.parse import urlsplit

from django.http import HttpRequest, QueryDict
from django.urls import resolve

from campaigns.models import PrintJob, Seat
from journal.reading import seen_note

from .chronicle import chronicle
from .documents import Document, PrintRequest
from .handouts import handout


def as_it_is_now(job: PrintJob, request: HttpRequest, seat: Seat) -> Document | None:
    """The job's document, if it is drawn from the journal or from recaps."""
    address = urlsplit(job.printable_path)
    route, asked = resolve(address.path), PrintRequest(request, seat, QueryDict(address.query))
    if "note_id" in route.kwargs:
        return handout(asked, seen_note(seat, route.kwargs["note_id"]))
    return chronicle(asked) if route.kwargs.get("slug") == "chronicle" else None
