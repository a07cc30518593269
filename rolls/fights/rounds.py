"""The guide's acts on a fight as a whole. Each names the round that the page showed, so it happens once."""

from collections.abc import Iterable

from django.db.models import Case, Q, When

from campaigns.acts import Turn, act
from campaigns.cards import whole_card
from personas.access import playing_personas
from toolkit.refusals import Refusal
from toolkit.text import listed

from ..corrections import strike_out
from ..dice import PLAINLY, Manner
from .fighters import enlist, put_away_if_made
from .hooks import fighting_of
from .models import Fight
from .turn_order import Order, running_order

FOES_NAMED = 3


def _order_in(turn: Turn, shown_round: int) -> Order:
    turn.seat.require_guide()
    order = running_order(turn.campaign)
    if order.fight.round != shown_round:
        raise Refusal(f"It is round {order.fight.round} now, so nothing was done.")
    turn.redraw = True
    return order


@act
def start(turn: Turn, kind: str, persona_ids: Iterable[int], manner: Manner = PLAINLY) -> None:
    turn.seat.require_guide()
    fight, is_new = Fight.objects.get_or_create(campaign=turn.campaign, defaults={"kind": kind})
    if not is_new:
        raise Refusal(f"A {fight.kind} is already under way.")
    turn.log("fight", f"A {kind} begins")
    enlist(turn, Order(fight, []), playing_personas(turn.seat, persona_ids), manner)


def require_round_over(order: Order) -> None:
    fighting_of(order.fight.campaign.game).require_round_over([fighter.persona for fighter in order.active])


@act
def end_round(turn: Turn, shown_round: int, manner: Manner = PLAINLY) -> None:
    order = _order_in(turn, shown_round)
    require_round_over(order)
    done = [each.persona_id for each in (*order.fighters, *order.absent) if each.acted_in == shown_round]
    ending = turn.log("round", f"Round {shown_round} ends", {"personas": done})
    personas = [fighter.persona for fighter in order.active]
    with turn.in_bulk():
        fighting_of(turn.campaign.game).end_round(turn, ending, personas, Manner(manner.secrecy))
    order.fight.round_ends.append(ending.number)
    order.fight.save(update_fields=["round_ends"])


@act
def undo_round(turn: Turn, shown_round: int) -> None:
    """Go back to just before the last round ended. What was rolled in play since then stands."""
    fight = _order_in(turn, shown_round).fight
    if not fight.round_ends:
        raise Refusal("No round has ended yet.")
    ending = turn.campaign.entries.get(number=fight.round_ends.pop())
    strike_out(turn, whole_card(ending), f"{turn.seat} undid the end of round {fight.round}.", "Undone")
    fighting_of(turn.campaign.game).undo_round(turn, ending)
    fight.save(update_fields=["round_ends"])
    # Those who had had their turn when it ended.
    done = Q(persona__in=ending.data.get("personas", ()))
    fight.fighters.update(acted_in=Case(When(done, then=fight.round), default=fight.round - 1))


@act
def end(turn: Turn, shown_round: int) -> None:
    order = _order_in(turn, shown_round)
    foes = [str(each) for each in order.fighters if each.persona.is_npc and not each.persona.hidden]
    named = foes if len(foes) <= FOES_NAMED else [*foes[: FOES_NAMED - 1], "others"]
    against = f" with {listed(named)}" if foes else ""
    put_away_if_made(turn, order.fighters)
    turn.log("fight", f"The {order.fight.kind}{against} ends, in round {shown_round}", {"ends": True})
    order.fight.delete()
