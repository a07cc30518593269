"""Gieden's part in the turn order: initiative, and what each fighter is waiting to do."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.acts import Act
from campaigns.models import Seat
from personas.models import Persona
from rolls.dice import RollMode, log_roll
from rolls.fights.hooks import FightHooks
from rulebook import gieden
from toolkit.text import number

from ..entries import InitiativeRoll
from ..sheet.sheet import sheet_of
from . import exertion
from .attacks import Blow, waiting_blows
from .dice_pools import Plan, condition_of, is_down, plan_check, plan_determination
from .skill_rolls import never_blind, read_dice


@dataclass(frozen=True)
class Prompt:
    """Something that a character is waiting to do."""

    kind: str
    persona: Persona
    plan: Plan | None = None
    blow: Blow | None = None

    @property
    def is_held_up(self) -> bool:
        return self.kind != "check" and condition_of(self.persona).is_held_up


class GiedenFights(FightHooks):
    initiative_kind = InitiativeRoll.kind
    is_down = staticmethod(is_down)
    require_round_over = staticmethod(exertion.require_none_due)
    end_round = staticmethod(exertion.advance_clock)
    undo_round = staticmethod(exertion.turn_clock_back)

    def initiative(self, act: Act, persona: Persona, mode: RollMode) -> int:
        base, penalty = sheet_of(persona).initiative, condition_of(persona)["penalty"]
        (die,) = read_dice(1, mode)
        total = gieden.initiative(base, die, penalty)
        roll = InitiativeRoll(test="Initiative", dice=(die,), base=base, penalty=penalty, total=total)
        text = f"{persona} rolled {number(total)} for initiative."
        log_roll(act, persona, roll, text, never_blind(mode))
        return total

    def pending_prompts(self, seat: Seat, personas: Sequence[Persona]) -> list[Prompt]:
        pending_prompts, by_id = [], {persona.pk: persona for persona in personas}
        for persona in personas:
            now = condition_of(persona)
            if now["checks"]:
                pending_prompts.append(Prompt("check", persona, plan_check(now)))
            if now["risks"]:
                pending_prompts.append(Prompt("risk", persona, plan_determination(now)))
            if now["verdicts"] and seat.is_guide:
                pending_prompts.append(Prompt("verdict", persona))
        for blow in waiting_blows(seat.campaign):
            if target := by_id.get(blow.attack.target or 0):
                pending_prompts.append(Prompt("blow", target, blow.dodge_plan(target), blow))
        return pending_prompts
