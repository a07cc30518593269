"""A roll in the log: the facts that its entry keeps, and the same dice against another difficulty."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from campaigns.acts import Acting
from campaigns.cards import Card
from campaigns.models import Entry
from personas import ledger
from personas.effects import Effect, Step, adding
from personas.models import Persona
from rolls.dice import RollMode, Secrecy, faces_for, log_roll
from rulebook import gieden
from toolkit.refusals import Refusal
from toolkit.text import counted

from .plans import Plan, condition_of

Facts = dict[str, Any]


def read_dice(pool: int, mode: RollMode) -> list[int]:
    """Faces from 1 to 10. A physical ten can be entered as 0 or as 10."""
    entered = mode.entered and re.sub(r"\b10\b", "0", mode.entered)
    return [face or 10 for face in faces_for(pool, entered)]


def throw(plan: Plan, mode: RollMode) -> Facts:
    dice = read_dice(plan.pool, mode)
    facts = {"test": plan.name, "parts": plan.parts, "penalty": plan.penalty, "dice": dice}
    return facts | _against(facts, plan.difficulty)


def _against(facts: Mapping[str, Any], difficulty: int) -> Facts:
    dice, penalty = facts["dice"], facts["penalty"]
    return {
        "difficulty": difficulty,
        "needed": gieden.needed(difficulty, penalty),
        "successes": gieden.successes(dice, difficulty, penalty) if dice else 0,
    }


def worded(facts: Mapping[str, Any]) -> str:
    return counted(facts["successes"], "success", "successes") if facts["successes"] else "No success"


def log_throw(
    acting: Acting,
    persona: Persona | None,
    kind: str,
    facts: Facts,
    mode: RollMode,
    amends: Entry | None = None,
) -> Entry:
    roller = persona or acting.seat
    aim = f" at {facts['target_name']}" if facts.get("target_name") else ""
    text = f"{roller} rolled {facts['test']}{aim}, needing {facts['needed']}: {worded(facts)}."
    if facts.get("boxes"):
        text += f" {roller} takes {counted(facts['boxes'], 'box', 'boxes')}."
    return log_roll(acting, persona, kind, text, facts, mode, amends)


def never_blind(mode: RollMode) -> RollMode:
    """For a roll whose result goes on the roller's own sheet. It can be private, but never blind."""
    return RollMode(min(mode.secrecy, Secrecy.PRIVATE), mode.entered)


def uncalled(mode: RollMode) -> RollMode:
    """For a roll that no called test can ask for."""
    return replace(mode, call=None)


def require_checked(persona: Persona) -> None:
    if condition_of(persona).is_held_up:
        raise Refusal(f"{persona}'s exhaustion check is due. Roll that first.")


def settle(acting: Acting, entry: Entry, persona: Persona, *steps: Step) -> None:
    """Move the persona's condition, on this entry, so that voiding it moves it back."""
    ledger.post(acting, entry, persona, Effect(steps=steps))
    acting.redraw = True


def resettle(acting: Acting, entry: Entry, roll: Card, *steps: Step) -> None:
    """As if the roll had done this all along, in place of what it and its like amendments did."""
    earlier = (roll.entry.number, *(each.number for each in roll.amended_by(entry.kind)))
    persona = acting.campaign.personas.get(pk=roll.entry.data["persona"])
    ledger.post(acting, entry, persona, Effect(steps=steps, strikes=earlier, at=roll.entry.number))
    acting.redraw = True


def steps_of_check(facts: Mapping[str, Any]) -> tuple[Step, ...]:
    return adding({"checks": -1, "penalty": int(not facts["successes"])})


def correct(acting: Acting, card: Card, difficulty: int) -> None:
    """What the roll did to a penalty or to health follows the new result."""
    was, kind = card.facts, card.entry.kind
    now = _against(was, difficulty)
    if kind == "dodge":
        now["boxes"] = gieden.damage(was["incoming"], was["rate"], now["successes"])
        now["fells"] = was.get("fells", False) and now["boxes"] >= was["boxes"]
    text = f"{acting.seat} corrected {was['who']}'s {was['test']} to difficulty {difficulty}: {worded(now)}."
    entry = acting.log("correction", text, now, amends=card.entry)
    if kind == "exhaustion":
        resettle(acting, entry, card, *steps_of_check(now))
    elif kind == "dodge":
        resettle(acting, entry, card, Step(kind="wounds", add=now["boxes"]))
    acting.redraw |= kind != "test"
