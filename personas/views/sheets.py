"""The list of personas, one persona's sheet, and its history."""

from django.http import HttpRequest, HttpResponse

from campaigns.access import seated
from campaigns.models import Seat
from campaigns.models.visibility import seen_by
from campaigns.responses import page
from toolkit.forms import PlaceForm
from toolkit.refusals import cleaned

from ..access import controlled_persona, seen_persona
from ..differences import difference_for
from ..hooks import persona_hooks
from ..lifecycle import playing_seats
from ..models import Persona

HISTORY_PAGE = 50


@seated
def personas(request: HttpRequest, seat: Seat) -> HttpResponse:
    visible = Persona.objects.visible_to(seat).select_related("seat__user").order_by("is_npc", "pk")
    return page(request, seat, "personas/list.html", personas=list(visible))


@seated
def sheet(request: HttpRequest, seat: Seat, persona_id: int) -> HttpResponse:
    persona = seen_persona(seat, persona_id)
    runs = persona.is_controlled_by(seat)
    acts = runs and seat.plays
    return page(
        request,
        seat,
        "personas/sheet.html",
        persona=persona,
        runs=runs,
        acts=acts,
        difference=difference_for(persona) if acts else None,
        others=playing_seats(seat.campaign).exclude(pk=persona.seat_id),
    )


@seated
def history(request: HttpRequest, seat: Seat, persona_id: int) -> HttpResponse:
    persona = controlled_persona(seat, persona_id)
    lines = (
        persona.ledger.filter(seen_by(seat, "entry__")).select_related("entry__actor__user").order_by("-pk")
    )
    if before := cleaned(PlaceForm(request.GET))["before"]:
        lines = lines.filter(pk__lt=before)
    found = list(lines[: HISTORY_PAGE + 1])
    return page(
        request,
        seat,
        "personas/history.html",
        persona=persona,
        lines=found[:HISTORY_PAGE],
        more=len(found) > HISTORY_PAGE,
        point_names=persona_hooks(seat.campaign.game).point_names,
    )
