"""Casting, and what follows from casting past the last circle."""

from dataclasses import asdict, dataclass
from itertools import count, islice

from campaigns.acts import Act, act
from campaigns.cards import Card, seen_entry, whole_card
from campaigns.models import Campaign, Seat
from personas import ledger
from personas.access import in_play, playing_persona
from personas.entries import persona_id_in
from personas.ledger_effects import Effect, Step
from personas.models import Persona
from rolls.dice import OPEN_ROLL, RollMode
from rolls.entries import RollData
from rulebook import gieden
from toolkit.refusals import Refusal
from toolkit.text import counted

from ..entries import CastRoll, Cost, CostChange, DeterminationRoll, Verdict
from ..library.library import rules_of
from ..sheet.sheet import sheet_of
from .dice_pools import condition_of, plan_cast, plan_determination
from .health_and_marks import write_mark
from .skill_rolls import log_throw, require_checked, resettle, settle, throw, uncalled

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


def require_castable(persona: Persona, campaign: Campaign, discipline: str, rank: int, warned: bool) -> Price:
    require_checked(persona)
    price = price_of(persona, campaign, discipline, rank)
    if price.risky and not warned:
        raise Refusal(
            f"That would leave {counted(price.left, 'circle')}, and risk a Taint."
            f" To go ahead, tap {discipline} on the Magic Circle and choose the rank."
        )
    return price


def _steps_of_cast(persona: Persona, cost: int) -> tuple[Step, ...]:
    """The risk is judged afresh whenever an earlier cast is voided or altered."""
    resistance, circles = sheet_of(persona).stat("Magical Resistance"), sheet_of(persona).circles
    first_risky = next(marked for marked in count() if gieden.risks_taint(resistance, circles - marked))
    return Step(kind="marked", add=cost), Step(kind="risks", add=1, when=("marked", first_risky))


def cast_for(act: Act, persona: Persona, discipline: str, rank: int, mode: RollMode, warned: bool) -> None:
    price = require_castable(persona, act.campaign, discipline, rank, warned)
    facts = throw(plan_cast(condition_of(persona), discipline), mode)
    roll = CastRoll(**facts, **asdict(price), choice=f"discipline|{discipline}")
    entry = log_throw(act, persona, roll, uncalled(mode))
    settle(act, entry, persona, *_steps_of_cast(persona, price.cost))


@act
def cast(
    act: Act, persona_id: int, discipline: str, rank: int, warned: bool = False, mode: RollMode = OPEN_ROLL
) -> None:
    cast_for(act, playing_persona(act.seat, persona_id), discipline, rank, mode, warned)


def price_paid(cast: Card) -> Cost:
    """As the Game Master last altered it."""
    return [cast.entry, *cast.amended_by(CostChange)][-1].read(Cost)


def require_alterable(cast: Card, seat: Seat) -> None:
    seat.require_guide()
    if (
        cast.entry.kind != CastRoll.kind
        or cast.is_void
        or not in_play(seat.campaign, persona_id_in(cast.entry))
    ):
        raise Refusal("That is not a cast that stands, by someone in play.")


@act
def alter_cost(act: Act, cast_number: int, cost: int) -> None:
    card = whole_card(seen_entry(act.seat, cast_number))
    require_alterable(card, act.seat)
    cast, was = card.read(CastRoll), price_paid(card)
    persona = playing_persona(act.seat, persona_id_in(card.entry))
    if cost != was.cost:
        left = sheet_of(persona).circles - ledger.held_before(persona, card.entry)["marked"] - cost
        risky = gieden.risks_taint(sheet_of(persona).stat("Magical Resistance"), left)
        text = f"{act.seat} changed the cost of {cast.who}'s {cast.test} to {cost}."
        entry = act.log(CostChange(cost=cost, left=left, risky=risky), text, amends=card.entry)
        resettle(act, entry, card, *_steps_of_cast(persona, cost))


@act
def face_risk(act: Act, persona_id: int, mode: RollMode = OPEN_ROLL) -> None:
    persona = playing_persona(act.seat, persona_id)
    now = condition_of(persona)
    if not now["risks"]:
        raise Refusal(f"{persona} has no Determination roll due.")
    require_checked(persona)
    entry = log_throw(act, persona, DeterminationRoll(**throw(plan_determination(now), mode)), uncalled(mode))
    settle(act, entry, persona, Step(kind="verdicts", add=1, when=("risks", 1)), Step(kind="risks", add=-1))


def awaiting_verdict(persona: Persona) -> list[Card]:
    """The newest first. A roll needs none if the risk that it was made for has since been voided."""
    rolls = persona.rolls.filter(entry__kind=DeterminationRoll.kind).select_related("entry").order_by("-pk")
    cards = (whole_card(roll.entry) for roll in rolls.iterator())
    unjudged = (card for card in cards if not (card.is_void or card.amended_by(Verdict)))
    waiting = (card for card in unjudged if ledger.held_before(persona, card.entry)["risks"])
    return list(islice(waiting, condition_of(persona)["verdicts"]))


def roll_to_judge(persona: Persona, number: int | None) -> Card:
    """A Determination roll that has no verdict yet: the one with this number, or else the latest."""
    for card in awaiting_verdict(persona):
        if number in (None, card.entry.number):
            return card
    raise Refusal(f"Nothing is waiting to be recorded for {persona}.")


@act
def give_verdict(act: Act, persona_id: int, verdict: str, taint: str = "", roll: int | None = None) -> None:
    """It goes on the card of the Determination roll, and is as secret as that is."""
    act.seat.require_guide()
    persona = playing_persona(act.seat, persona_id)
    card, written = roll_to_judge(persona, roll), {}
    who = card.read(RollData).who
    steps = [Step(kind="verdicts", add=-1)]
    if verdict == "tainted":
        if not taint:
            raise Refusal("Say what the Taint is.")
        written = write_mark(act, persona, "taints", taint)
        steps.append(Step(kind="taints", add=1))
    elif verdict == "destroyed":
        steps.append(Step(kind="wounds", to=sheet_of(persona).health_boxes))
    text = f"{who} {VERDICTS[verdict]}{f': {taint}' if verdict == 'tainted' else '.'}"
    judged = f"{who}'s overdrawn cast has been judged since. First void its Determination roll."
    effect = Effect(
        steps=tuple(steps), follows=card.entry.number, refusal="" if verdict == "unharmed" else judged
    )
    ledger.record(act, persona, Verdict(**written), text, points=effect, amends=card.entry)
    act.redraw = True
