"""The guide's acts on a fight as a whole. Each names the round that the page showed, so it happens once."""

from collections.abc import Iterable

from django.db.models import Case, Q, When

from campaigns.acts import Act, act
from campaigns.cards import whole_card
from personas.access import playing_personas
from toolkit.refusals import Refusal
from toolkit.text import listed

from ..dice import OPEN_ROLL, RollMode
from ..entries import FightChange, RoundEnd
from ..models import Fight
from ..voids_and_corrections import strike_out
from .changing_turn_order import enlist, put_away_if_made
from .hooks import fight_hooks
from .turn_order import TurnOrder, running_order

FOES_NAMED = 3


def _order_in(act: Act, shown_round: int) -> TurnOrder:
    act.seat.require_guide()
    order = running_order(act.campaign)
    if order.fight.round != shown_round:
        raise Refusal(f"It is round {order.fight.round} now, so nothing was done.")
    act.redraw = True
    return order


@act
def start(act: Act, kind: str, persona_ids: Iterable[int], mode: RollMode = OPEN_ROLL) -> None:
    act.seat.require_guide()
    fight, is_new = Fight.objects.get_or_create(campaign=act.campaign, defaults={"kind": kind})
    if not is_new:
        raise Refusal(f"A {fight.kind} is already under way.")
    act.log(FightChange(), f"A {kind} begins")
    enlist(act, TurnOrder(fight, []), playing_personas(act.seat, persona_ids), mode)


def require_round_over(order: TurnOrder) -> None:
    fight_hooks(order.fight.campaign.game).require_round_over([fighter.persona for fighter in order.active])


@act
def end_round(act: Act, shown_round: int, mode: RollMode = OPEN_ROLL) -> None:
    order = _order_in(act, shown_round)
    require_round_over(order)
    done = [each.persona_id for each in (*order.fighters, *order.absent) if each.acted_in == shown_round]
    ending = act.log(RoundEnd(personas=done), f"Round {shown_round} ends")
    personas = [fighter.persona for fighter in order.active]
    with act.in_bulk():
        fight_hooks(act.campaign.game).end_round(act, ending, personas, RollMode(mode.secrecy))
    order.fight.round_ends.append(ending.number)
    order.fight.save(update_fields=["round_ends"])


@act
def undo_round(act: Act, shown_round: int) -> None:
    """Go back to just before the last round ended. What was rolled in play since then stands."""
    fight = _order_in(act, shown_round).fight
    if not fight.round_ends:
        raise Refusal("No round has ended yet.")
    ending = act.campaign.entries.get(number=fight.round_ends.pop())
    strike_out(act, whole_card(ending), f"{act.seat} undid the end of round {fight.round}.", "Undone")
    fight_hooks(act.campaign.game).undo_round(act, ending)
    fight.save(update_fields=["round_ends"])
    done = Q(persona__in=ending.read(RoundEnd).personas)
    fight.fighters.update(acted_in=Case(When(done, then=fight.round), default=fight.round - 1))


@act
def end(act: Act, shown_round: int) -> None:
    order = _order_in(act, shown_round)
    foes = [str(each) for each in order.fighters if each.persona.is_npc and not each.persona.hidden]
    named = foes if len(foes) <= FOES_NAMED else [*foes[: FOES_NAMED - 1], "others"]
    against = f" with {listed(named)}" if foes else ""
    put_away_if_made(act, order.fighters)
    act.log(FightChange(ends=True), f"The {order.fight.kind}{against} ends, in round {shown_round}")
    order.fight.delete()
