"""Casting, and what follows from casting past the last circle."""

from dataclasses import dataclass

from campaigns.acts import Turn, act
from campaigns.cards import Card, seen_entry, whole_card
from campaigns.formats import counted
from campaigns.models import Campaign
from campaigns.refusals import Refusal
from personas import ledger
from personas.access import playing_persona
from personas.gieden.library import rules_of
from personas.models import Persona
from rulebook import gieden

from ..dice import PLAINLY, Manner
from .bookkeeping import write_mark
from .outcomes import Facts, log_throw, require_checked, settle, throw, uncalled
from .plans import condition_of, plan_cast, plan_determination

VERDICTS = {
    "unharmed": "comes through unharmed",
    "tainted": "is Tainted",
    "destroyed": "is destroyed by the magic",
}


@dataclass(frozen=True)
class Price:
    rank: int
    cost: int
    left: int
    """Circles, after the cast."""
    risky: bool


def prices_of(persona: Persona, campaign: Campaign, discipline: str) -> dict[int, Price]:
    """For each rank that the persona can cast."""
    now, extra, prices = condition_of(persona), rules_of(campaign).fury_extra, {}
    for rank in range(1, plan_cast(now, discipline).pool + 1):
        cost = gieden.cast_cost(discipline, rank, extra)
        left = now.circles - cost
        prices[rank] = Price(rank, cost, left, gieden.risks_taint(now.sheet.stat("Magical Resistance"), left))
    return prices


def price_of(persona: Persona, campaign: Campaign, discipline: str, rank: int) -> Price:
    prices = prices_of(persona, campaign, discipline)
    if rank not in prices:
        raise Refusal(f"{persona} can cast {discipline} up to rank {len(prices)}.")
    return prices[rank]


def cast_for(turn: Turn, persona: Persona, discipline: str, rank: int, manner: Manner, warned: bool) -> None:
    require_checked(persona)
    price = price_of(persona, turn.campaign, discipline, rank)
    if price.risky and not warned:
        raise Refusal(
            f"That would leave {counted(price.left, 'circle')}, and risk a Taint."
            f" To go ahead, tap {discipline} on the Magic Circle and choose the rank."
        )
    facts = throw(plan_cast(condition_of(persona), discipline), manner)
    facts |= {
        "choice": f"discipline|{discipline}",
        "rank": rank,
        "cost": price.cost,
        "left": price.left,
        "risky": price.risky,
    }
    entry = log_throw(turn, persona, "cast", facts, uncalled(manner))
    settle(turn, entry, persona, marked=price.cost, risks=price.risky)


@act
def cast(
    turn: Turn, persona_id: int, discipline: str, rank: int, warned: bool = False, manner: Manner = PLAINLY
) -> None:
    cast_for(turn, playing_persona(turn.seat, persona_id), discipline, rank, manner, warned)


def price_paid(cast: Card) -> Facts:
    """Its "cost", "left" and "risky", as the Game Master last altered them."""
    facts: Facts = [cast.entry, *cast.amended_by("cost")][-1].data
    return facts


@act
def alter_cost(turn: Turn, cast_number: int, cost: int) -> None:
    turn.seat.require_guide()
    card = whole_card(seen_entry(turn.seat, cast_number))
    if card.entry.kind != "cast" or card.is_void:
        raise Refusal("That is not a cast that stands.")
    persona = playing_persona(turn.seat, card.entry.data["persona"])
    dawns = persona.ledger.filter(entry__kind="new_day", entry__number__gt=cast_number).select_related(
        "entry"
    )
    if any(not whole_card(line.entry.root or line.entry).is_void for line in dawns):
        raise Refusal("A new day has refilled the circles since that cast.")
    was = price_paid(card)
    if more := cost - was["cost"]:
        left = was["left"] - more
        risky = gieden.risks_taint(persona.sheet.stat("Magical Resistance"), left)
        text = f"{turn.seat} changed the cost of {persona}'s {card.entry.data['test']} to {cost}."
        entry = turn.log("cost", text, {"cost": cost, "left": left, "risky": risky}, amends=card.entry)
        settle(turn, entry, persona, marked=more, risks=risky - was["risky"])


@act
def face_risk(turn: Turn, persona_id: int, manner: Manner = PLAINLY) -> None:
    persona = playing_persona(turn.seat, persona_id)
    now = condition_of(persona)
    if not now["risks"]:
        raise Refusal(f"{persona} has no Determination roll due.")
    require_checked(persona)
    entry = log_throw(
        turn, persona, "determination", throw(plan_determination(now), manner), uncalled(manner)
    )
    settle(turn, entry, persona, risks=-1, verdicts=1)


def roll_to_judge(persona: Persona, number: int | None) -> Card:
    """A Determination roll that has no verdict yet: the one with this number, or else the latest."""
    rolls = persona.rolls.filter(entry__kind="determination").select_related("entry").order_by("-pk")
    if condition_of(persona)["verdicts"]:
        for roll in rolls.filter(entry__number=number) if number else rolls:
            card = whole_card(roll.entry)
            if not card.is_void and not card.amended_by("verdict"):
                return card
    raise Refusal(f"Nothing is waiting to be recorded for {persona}.")


@act
def give_verdict(turn: Turn, persona_id: int, verdict: str, taint: str = "", roll: int | None = None) -> None:
    """It goes on the card of the Determination roll, and is as secret as that was."""
    turn.seat.require_guide()
    persona = playing_persona(turn.seat, persona_id)
    now, card = condition_of(persona), roll_to_judge(persona, roll)
    if verdict == "tainted" and not taint:
        raise Refusal("Say what the Taint is.")
    text = f"{persona} {VERDICTS[verdict]}{f': {taint}' if verdict == 'tainted' else '.'}"
    points = now.moved(verdicts=-1, wounds=now.health if verdict == "destroyed" else 0)
    ledger.record(turn, persona, "verdict", text, points=points, amends=card.entry)
    if verdict == "tainted":
        write_mark(turn, persona, "taints", taint)
    turn.redraw = True
