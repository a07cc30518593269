"""The part of a journal's page that keeps itself up to date."""

from django.http import Http404, HttpRequest, HttpResponse

from campaigns.access import seated
from campaigns.models import Seat
from campaigns.responses import is_htmx, page
from journal.directory import Directory

from ..mentions import mentions_of
from .filters import sessions_of


@seated
def mentions(request: HttpRequest, seat: Seat, note_id: int) -> HttpResponse:
    """The page asks for it once it is drawn, as it reads the whole log."""
    if not (listing := Directory(seat).get(note_id)):
        raise Http404
    found = mentions_of(listing, seat)
    sessions = {
        pk: each for pk, each in sessions_of(seat).items() if pk in found.counts or pk in found.recaps
    }
    template, is_part = "history/mentions.html", is_htmx(request)
    return page(request, seat, template, listing=listing, mentions=found, sessions=sessions, is_part=is_part)
