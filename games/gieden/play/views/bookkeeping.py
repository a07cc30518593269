"""The bookkeeping between rolls. A GET draws the dialog, if there is one, and a POST does the act."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.access import guide_only, seated
from campaigns.cards import seen_entry
from campaigns.models import Seat
from campaigns.responses import key_of, page, table_update
from personas.access import controlled_in_play, playing_persona
from rolls.dice import roll_mode_of
from rolls.forms import WhoForm
from toolkit.refusals import cleaned

from ...builder.edits import NameConnection
from ...entries import CastRoll, DeterminationRoll
from .. import bookkeeping, exertion, magic
from ..forms import CostForm, JudgedForm, MarkForm, TrackForm, VerdictForm


@seated
def condition(request: HttpRequest, seat: Seat, persona_id: int) -> HttpResponse:
    if request.method != "POST":
        return page(request, seat, "games/gieden/condition.html", persona=playing_persona(seat, persona_id))
    change = bookkeeping.set_determination if "determination" in request.POST else bookkeeping.set_health
    return table_update(change(seat, key_of(request), persona_id, cleaned(TrackForm(request.POST))["to"]))


@seated
def connections(request: HttpRequest, seat: Seat, persona_id: int) -> HttpResponse:
    if request.method != "POST":
        return page(
            request, seat, "games/gieden/name_connections.html", persona=playing_persona(seat, persona_id)
        )
    change = NameConnection(request.POST)
    cleaned(change)
    return table_update(bookkeeping.change_connections(seat, key_of(request), persona_id, change))


@require_POST
@guide_only
def mark(request: HttpRequest, seat: Seat, persona_id: int) -> HttpResponse:
    return table_update(
        bookkeeping.mark(seat, key_of(request), persona_id, **cleaned(MarkForm(request.POST)))
    )


@guide_only
def verdict(request: HttpRequest, seat: Seat, persona_id: int) -> HttpResponse:
    if request.method != "POST":
        persona = playing_persona(seat, persona_id)
        card = magic.roll_to_judge(persona, cleaned(JudgedForm(request.GET))["roll"])
        return page(
            request,
            seat,
            "games/gieden/verdict.html",
            persona=persona,
            number=card.entry.number,
            roll=card.read(DeterminationRoll),
        )
    return table_update(
        magic.give_verdict(seat, key_of(request), persona_id, **cleaned(VerdictForm(request.POST)))
    )


@guide_only
def cost(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    if request.method == "POST":
        return table_update(
            magic.alter_cost(seat, key_of(request), number, **cleaned(CostForm(request.POST)))
        )
    cast = seen_entry(seat, number)
    if cast.kind != CastRoll.kind:
        raise Http404
    return page(request, seat, "games/gieden/cost.html", cast=cast.read(CastRoll))


@require_POST
@guide_only
def check_all(request: HttpRequest, seat: Seat) -> HttpResponse:
    return table_update(exertion.check_all(seat, key_of(request), roll_mode_of(request.POST)))


@guide_only
def rest(request: HttpRequest, seat: Seat) -> HttpResponse:
    if request.method != "POST":
        return page(request, seat, "games/gieden/rest.html", personas=controlled_in_play(seat))
    persona_ids = cleaned(WhoForm(request.POST))["persona_ids"]
    return table_update(exertion.rest(seat, key_of(request), persona_ids, "new_day" in request.POST))
