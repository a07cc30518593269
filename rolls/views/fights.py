"""The dialogs and buttons of the turn order."""

from functools import partial

from django import forms
from django.http import Http404, HttpRequest, HttpResponse

from campaigns.access import guide_only, seated
from campaigns.entry_kinds import data_of
from campaigns.models import Seat
from campaigns.responses import act_view, page, posts_to
from personas.access import controlled_in_play, playing_persona
from toolkit.forms import IdField, WholeNumberField

from ..dice import roll_mode_of
from ..fights import changing_turn_order, rounds
from ..fights.hooks import fight_hooks
from ..fights.turn_order import fresh_initiative, running_order
from ..forms import PersonaIdsField
from ..models import Fight
from .npcs import new_npcs

_KIND = forms.ChoiceField(label="Fight or chase", choices=Fight.Kind.choices)
_ROUND = IdField(label="Round")


@guide_only
@posts_to(rounds.start, persona_ids=PersonaIdsField(), kind=_KIND, mode=roll_mode_of)
def start(request: HttpRequest, seat: Seat) -> HttpResponse:
    personas, rolled = controlled_in_play(seat), fight_hooks(seat.campaign.game).initiative_kind
    return page(request, seat, "rolls/fights/start.html", personas=personas, rolls_initiative=rolled)


@seated
@posts_to(changing_turn_order.join, persona_ids=PersonaIdsField(), mode=roll_mode_of)
def join(request: HttpRequest, seat: Seat) -> HttpResponse:
    order = running_order(seat.campaign)
    fighting = {fighter.persona_id for fighter in order.fighters}
    personas = [persona for persona in controlled_in_play(seat) if persona.pk not in fighting]
    return page(request, seat, "rolls/fights/join.html", order=order, personas=personas)


@guide_only
def opponents(request: HttpRequest, seat: Seat) -> HttpResponse:
    add = partial(changing_turn_order.add_opponents, mode=roll_mode_of(request.POST))
    return new_npcs(request, seat, add, shown=True)


@guide_only
@posts_to(rounds.end, shown_round=_ROUND)
def end(request: HttpRequest, seat: Seat) -> HttpResponse:
    return page(request, seat, "rolls/fights/end.html", order=running_order(seat.campaign))


@seated
@posts_to(changing_turn_order.enter_initiative, mode=roll_mode_of)
def fighter(request: HttpRequest, seat: Seat, persona_id: int) -> HttpResponse:
    persona, order = playing_persona(seat, persona_id), running_order(seat.campaign)
    for each in order.fighters:
        if each.persona_id == persona.pk:
            roll = (entry := fresh_initiative(each)) and data_of(entry, seat.campaign.game)
            return page(request, seat, "rolls/fights/fighter.html", order=order, fighter=each, roll=roll)
    raise Http404


end_round = guide_only(act_view(rounds.end_round, shown_round=_ROUND, mode=roll_mode_of))
undo_round = guide_only(act_view(rounds.undo_round, shown_round=_ROUND))
pause = seated(act_view(changing_turn_order.pause, paused=lambda posted: "resume" not in posted))
leave = seated(act_view(changing_turn_order.leave))
move = guide_only(
    act_view(changing_turn_order.move, place=WholeNumberField(1, changing_turn_order.MOST_FIGHTERS))
)
end_turn = seated(act_view(changing_turn_order.end_turn))
