"""The table page, and the plain GETs that keep it current."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from campaigns import cards, feed
from campaigns.access import seated
from campaigns.card_views import cards_changed_since
from campaigns.models import Seat
from campaigns.responses import page
from personas.access import cast_of
from personas.hooks import house_rules_of
from personas.models import Persona
from toolkit.forms import PlaceForm
from toolkit.refusals import cleaned

from ..fights import pane as fights
from ..forms import DifficultyForm
from ..party_comparison import Comparison, compare

# A table further behind than this starts again from the newest cards.
LONGEST_CATCH_UP = 200


def _comparison(request: HttpRequest, seat: Seat, party: list[Persona]) -> Comparison:
    """A Difficulty that is only half typed stands for the table's."""
    form = DifficultyForm({"difficulty": request.GET.get("against")}, seat)
    difficulty = form.cleaned_data["difficulty"] if form.is_valid() else seat.campaign.difficulty
    return compare(party, seat, request.GET.get("compare", ""), difficulty)


def _panels(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    cast = cast_of(seat)
    party = [persona for persona in cast if not persona.is_npc]
    ready = (each for each in cast if each.status == Persona.Status.READY)
    playable = [each for each in ready if seat.plays and each.is_controlled_by(seat)]
    asked = [persona for persona in playable if str(persona.pk) == request.GET.get("persona")]
    own = [persona for persona in playable if persona.seat_id == seat.pk and not persona.is_npc]
    fight = fights.panel(seat, cast, playable)
    return {
        "party": party,
        "npcs": [persona for persona in cast if persona.is_npc],
        "own": own,
        "comparison": _comparison(request, seat, party) if seat.is_guide else None,
        "persona": next(iter(asked + own), fight["next_npc"]),
        "seats": {other.pk: other for other in seat.campaign.seats.select_related("user").order_by("pk")},
        "rules": house_rules_of(seat.campaign),
        **fight,
    }


@seated
def table(request: HttpRequest, seat: Seat) -> HttpResponse:
    return page(request, seat, "rolls/table.html", log=cards.newest_cards(seat), **_panels(request, seat))


@seated
def catch_up(request: HttpRequest, seat: Seat) -> HttpResponse:
    # The revision was read before anything below, so what is sent is at least that new.
    after, revision = cleaned(PlaceForm(request.GET))["after"] or 0, seat.campaign.revision
    if after == revision and "redraw" not in request.GET:
        return HttpResponse(feed.nudge(revision))
    if 0 <= revision - after <= LONGEST_CATCH_UP:
        log, afresh = cards_changed_since(seat, after), False
    else:
        log, afresh = cards.newest_cards(seat), True
    return page(
        request, seat, "rolls/catch_up.html", after=after, log=log, afresh=afresh, **_panels(request, seat)
    )


@seated
def earlier(request: HttpRequest, seat: Seat) -> HttpResponse:
    log = cards.newest_cards(seat, before=cleaned(PlaceForm(request.GET))["before"])
    return page(request, seat, "rolls/earlier.html", log=log)
