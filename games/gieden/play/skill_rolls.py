"""Making a roll: the facts that its entry keeps, and the same dice against another difficulty."""

import re
from dataclasses import replace
from typing import Any

from campaigns.acts import Act, act
from campaigns.cards import Card
from campaigns.entry_kinds import kind_of
from campaigns.models import Entry, Seat
from personas import ledger
from personas.access import playing_persona
from personas.entries import persona_id_in
from personas.ledger_effects import Effect, Step, adding
from personas.models import Persona
from rolls.dice import OPEN_ROLL, RollMode, faces_for, log_roll
from rolls.entries import Secrecy
from rulebook import gieden
from toolkit.refusals import Refusal
from toolkit.text import counted

from ..entries import AttackRoll, Correction, DodgeRoll, ExhaustionCheck, PoolRoll, SkillRoll
from .dice_pools import Choice, Plan, condition_of, plan_for

Facts = dict[str, Any]


def read_dice(pool: int, mode: RollMode) -> list[int]:
    """Faces from 1 to 10. A physical ten can be entered as 0 or as 10."""
    entered = mode.entered and re.sub(r"\b10\b", "0", mode.entered)
    return [face or 10 for face in faces_for(pool, entered)]


def throw(plan: Plan, mode: RollMode) -> Facts:
    """The fields of a `PoolRoll`."""
    dice = read_dice(plan.pool, mode)
    facts = {"test": plan.name, "parts": plan.parts, "penalty": plan.penalty, "dice": dice}
    return facts | _against(dice, plan.penalty, plan.difficulty)


def _against(dice: list[int], penalty: int, difficulty: int) -> Facts:
    successes = gieden.successes(dice, difficulty, penalty) if dice else 0
    return {"difficulty": difficulty, "needed": gieden.needed(difficulty, penalty), "successes": successes}


def log_throw(
    act: Act, persona: Persona | None, roll: PoolRoll, mode: RollMode, amends: Entry | None = None
) -> Entry:
    roller = persona or act.seat
    aim = f" at {roll.target_name}" if isinstance(roll, AttackRoll) and roll.target_name else ""
    text = f"{roller} rolled {roll.test}{aim}, needing {roll.needed}: {roll.worded}."
    if isinstance(roll, DodgeRoll) and roll.boxes:
        text += f" {roller} takes {counted(roll.boxes, 'box', 'boxes')}."
    return log_roll(act, persona, roll, text, mode, amends)


def never_blind(mode: RollMode) -> RollMode:
    """For a roll whose result goes on the roller's own sheet. It can be private, but never blind."""
    return RollMode(min(mode.secrecy, Secrecy.PRIVATE), mode.entered)


def uncalled(mode: RollMode) -> RollMode:
    """For a roll that no called test can ask for."""
    return replace(mode, call=None)


def require_checked(persona: Persona) -> None:
    if condition_of(persona).is_held_up:
        raise Refusal(f"{persona}'s exhaustion check is due. Roll that first.")


def settle(act: Act, entry: Entry, persona: Persona, *steps: Step) -> None:
    """Move the persona's condition, on this entry, so that voiding it moves it back."""
    ledger.post(act, entry, persona, Effect(steps=steps))
    act.redraw = True


def resettle(act: Act, entry: Entry, roll: Card, *steps: Step) -> None:
    """As if the roll had done this all along, in place of what it and its like amendments did."""
    earlier = (
        roll.entry.number,
        *(each.number for each in roll.amended_by(kind_of(entry, act.campaign.game))),
    )
    persona = act.campaign.personas.get(pk=persona_id_in(roll.entry))
    ledger.post(act, entry, persona, Effect(steps=steps, strikes=earlier, at=roll.entry.number))
    act.redraw = True


def steps_of_check(check: ExhaustionCheck) -> tuple[Step, ...]:
    return adding({"checks": -1, "penalty": check.penalty_gained})


def correct(act: Act, card: Card, difficulty: int) -> None:
    """What the roll did to a penalty or to health follows the new result."""
    was, kind = card.read(PoolRoll), card.entry.kind
    now = Correction(**_against(was.dice, was.penalty, difficulty))
    if kind == DodgeRoll.kind:
        dodge = card.read(DodgeRoll)
        boxes = gieden.damage(dodge.incoming, dodge.rate, now.successes)
        now = now.but(boxes=boxes, fells=dodge.fells and boxes >= dodge.boxes)
    text = f"{act.seat} corrected {was.who}'s {was.test} to difficulty {difficulty}: {now.worded}."
    entry = act.log(now, text, amends=card.entry)
    if kind == ExhaustionCheck.kind:
        resettle(act, entry, card, *steps_of_check(card.read(ExhaustionCheck).but(**dict(now))))
    elif kind == DodgeRoll.kind:
        resettle(act, entry, card, Step(kind="wounds", add=now.boxes))
    act.redraw |= kind != SkillRoll.kind


def require_rollable(persona: Persona, seat: Seat, choice: Choice) -> Plan:
    require_checked(persona)
    plan = plan_for(persona, seat, choice)
    if plan.obstacle:
        raise Refusal(plan.obstacle)
    return plan


def throw_chosen(act: Act, persona: Persona, choice: Choice, mode: RollMode) -> tuple[Plan, Facts]:
    plan = require_rollable(persona, act.seat, choice)
    return plan, throw(plan, mode) | {"choice": choice.test, "stat": plan.stat}


def roll_for(act: Act, persona: Persona, choice: Choice, mode: RollMode) -> None:
    _, facts = throw_chosen(act, persona, choice, mode)
    log_throw(act, persona, SkillRoll(**facts), mode)


@act
def roll(act: Act, persona_id: int, choice: Choice, mode: RollMode = OPEN_ROLL) -> None:
    roll_for(act, playing_persona(act.seat, persona_id), choice, mode)
