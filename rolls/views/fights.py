"""A GET draws the dialog, if there is one, and a POST does the act."""

from functools import partial

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.access import guide_only, seated
from campaigns.kinds import data_of
from campaigns.models import Seat
from campaigns.responses import key_of, page, table_update
from personas.access import controlled_in_play, playing_persona
from toolkit.forms import IdField, WholeNumberField
from toolkit.refusals import cleaned

from ..dice import roll_mode_of
from ..fights import fighters, rounds
from ..fights.hooks import fight_hooks
from ..fights.turn_order import fresh_initiative, running_order
from ..forms import WhoForm
from ..models import Fight
from .npcs import new_npcs


class StartForm(WhoForm):
    kind = forms.ChoiceField(label="Fight or chase", choices=Fight.Kind.choices)


class RoundForm(forms.Form):
    shown_round = IdField(label="Round")


class PlaceForm(forms.Form):
    place = WholeNumberField(1, fighters.MOST_FIGHTERS)


@guide_only
def start(request: HttpRequest, seat: Seat) -> HttpResponse:
    if request.method != "POST":
        rolled = fight_hooks(seat.campaign.game).initiative_kind
        return page(
            request,
            seat,
            "rolls/fights/start.html",
            personas=controlled_in_play(seat),
            rolls_initiative=rolled,
        )
    values = cleaned(StartForm(request.POST))
    return table_update(rounds.start(seat, key_of(request), mode=roll_mode_of(request.POST), **values))


@seated
def join(request: HttpRequest, seat: Seat) -> HttpResponse:
    if request.method == "POST":
        persona_ids = cleaned(WhoForm(request.POST))["persona_ids"]
        return table_update(fighters.join(seat, key_of(request), persona_ids, roll_mode_of(request.POST)))
    order = running_order(seat.campaign)
    fighting = {fighter.persona_id for fighter in order.fighters}
    personas = [persona for persona in controlled_in_play(seat) if persona.pk not in fighting]
    return page(request, seat, "rolls/fights/join.html", order=order, personas=personas)


@guide_only
def opponents(request: HttpRequest, seat: Seat) -> HttpResponse:
    return new_npcs(
        request, seat, partial(fighters.add_opponents, mode=roll_mode_of(request.POST)), shown=True
    )


@require_POST
@guide_only
def end_round(request: HttpRequest, seat: Seat) -> HttpResponse:
    shown = cleaned(RoundForm(request.POST))["shown_round"]
    return table_update(rounds.end_round(seat, key_of(request), shown, roll_mode_of(request.POST)))


@require_POST
@guide_only
def undo_round(request: HttpRequest, seat: Seat) -> HttpResponse:
    return table_update(rounds.undo_round(seat, key_of(request), **cleaned(RoundForm(request.POST))))


@guide_only
def end(request: HttpRequest, seat: Seat) -> HttpResponse:
    if request.method != "POST":
        return page(request, seat, "rolls/fights/end.html", order=running_order(seat.campaign))
    return table_update(rounds.end(seat, key_of(request), **cleaned(RoundForm(request.POST))))


@seated
def fighter(request: HttpRequest, seat: Seat, persona_id: int) -> HttpResponse:
    if request.method == "POST":
        return table_update(
            fighters.enter_initiative(seat, key_of(request), persona_id, roll_mode_of(request.POST))
        )
    persona, order = playing_persona(seat, persona_id), running_order(seat.campaign)
    for each in order.fighters:
        if each.persona_id == persona.pk:
            return page(
                request,
                seat,
                "rolls/fights/fighter.html",
                order=order,
                fighter=each,
                roll=(entry := fresh_initiative(each)) and data_of(entry, seat.campaign.game),
            )
    raise Http404


@require_POST
@seated
def pause(request: HttpRequest, seat: Seat, persona_id: int) -> HttpResponse:
    return table_update(fighters.pause(seat, key_of(request), persona_id, "resume" not in request.POST))


@require_POST
@seated
def leave(request: HttpRequest, seat: Seat, persona_id: int) -> HttpResponse:
    return table_update(fighters.leave(seat, key_of(request), persona_id))


@require_POST
@guide_only
def move(request: HttpRequest, seat: Seat, persona_id: int) -> HttpResponse:
    return table_update(fighters.move(seat, key_of(request), persona_id, **cleaned(PlaceForm(request.POST))))


@require_POST
@seated
def end_turn(request: HttpRequest, seat: Seat, persona_id: int) -> HttpResponse:
    return table_update(fighters.end_turn(seat, key_of(request), persona_id))
