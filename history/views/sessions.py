"""The list of game sessions, and each one's page."""

from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.access import seated
from campaigns.cards import page_of
from campaigns.models import Entry, Seat
from campaigns.responses import page
from campaigns.scheduling import attendees_of, next_session_of
from toolkit.forms import PlaceForm
from toolkit.refusals import cleaned

from ..missed import missed_in
from ..recaps import recap_of

SESSIONS_A_PAGE = 50


@seated
def sessions(request: HttpRequest, seat: Seat) -> HttpResponse:
    newest = seat.campaign.sessions.annotate(recapped_at=F("recap__published_at")).order_by("-number")
    if before := cleaned(PlaceForm(request.GET))["before"]:
        newest = newest.filter(number__lt=before)
    planned = next_session_of(seat.campaign)
    return page(
        request, seat, "history/sessions.html", sessions=list(newest[:SESSIONS_A_PAGE]), planned=planned
    )


@seated
def session_log(request: HttpRequest, seat: Seat, number: int | None = None) -> HttpResponse:
    """With no number, what happened between sessions."""
    played = seat.campaign.sessions.select_related("recap")
    session = None if number is None else get_object_or_404(played, number=number)
    after = cleaned(PlaceForm(request.GET))["after"] or 0
    entries = Entry.objects.visible_to(seat).filter(session=session, number__gt=after)
    # The whole of the index's order, or PostgreSQL reads the whole log for those with no session.
    entries = entries.order_by("session_id", "campaign_id", "number")
    return page(
        request,
        seat,
        "history/session_log.html",
        session=session,
        attendees=session and attendees_of(session),
        recap=session and recap_of(session),
        log=page_of(entries, seat),
        after=after,
    )


@seated
def missed(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    session = get_object_or_404(seat.campaign.sessions.select_related("recap"), number=number)
    return page(
        request, seat, "history/missed.html", recap=recap_of(session), missed=missed_in(session, seat)
    )
