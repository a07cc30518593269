"""Reading the log after the game."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from ..access import seated
from ..cards import page_of
from ..forms import WholeNumberField
from ..models import Entry, Seat
from ..refusals import cleaned
from ..responses import page

CARDS_A_PAGE = 50
SESSIONS_A_PAGE = 50


class PlaceForm(forms.Form):
    """A place in a numbered list. Unlike a page number, it stays put as the list grows."""

    after = WholeNumberField(0, 2**31 - 1, required=False)
    before = WholeNumberField(0, 2**31 - 1, required=False)


@seated
def sessions(request: HttpRequest, seat: Seat) -> HttpResponse:
    newest = seat.campaign.sessions.order_by("-number")
    if before := cleaned(PlaceForm(request.GET))["before"]:
        newest = newest.filter(number__lt=before)
    return page(request, seat, "campaigns/sessions.html", sessions=list(newest[:SESSIONS_A_PAGE]))


@seated
def session_log(request: HttpRequest, seat: Seat, number: int | None = None) -> HttpResponse:
    """With no number, what happened between sessions."""
    session = None if number is None else get_object_or_404(seat.campaign.sessions, number=number)
    after = cleaned(PlaceForm(request.GET))["after"] or 0
    entries = Entry.objects.visible_to(seat).filter(session=session, number__gt=after).order_by("number")
    log = page_of(entries, seat, CARDS_A_PAGE)
    return page(request, seat, "campaigns/session_log.html", session=session, log=log, after=after)
