"""Gieden's part in the turn order: initiative, and the exertion clock."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.acts import Act
from campaigns.cards import assemble, entries_on
from campaigns.models import Entry, Seat
from personas import ledger
from personas.entries import persona_id_in
from personas.ledger_effects import Step
from personas.models import Persona
from rolls.dice import RollMode, log_roll
from rolls.entries import RollData
from rolls.fights.hooks import FightHooks
from rolls.voids_and_corrections import strike_out
from rulebook import gieden
from toolkit.refusals import Refusal
from toolkit.text import listed, number

from ..entries import ExhaustionCheck, InitiativeRoll
from ..sheet.sheet import sheet_of
from .attacks import Blow, waiting_blows
from .dice_pools import Plan, condition_of, is_down, plan_check, plan_determination
from .exertion import roll_check
from .skill_rolls import never_blind, read_dice, settle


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

    def initiative(self, act: Act, persona: Persona, mode: RollMode) -> int:
        base, penalty = sheet_of(persona).initiative, condition_of(persona)["penalty"]
        (die,) = read_dice(1, mode)
        total = gieden.initiative(base, die, penalty)
        roll = InitiativeRoll(test="Initiative", dice=(die,), base=base, penalty=penalty, total=total)
        text = f"{persona} rolled {number(total)} for initiative."
        log_roll(act, persona, roll, text, never_blind(mode))
        return total

    def is_down(self, persona: Persona) -> bool:
        return is_down(persona)

    def require_round_over(self, personas: Sequence[Persona]) -> None:
        if owing := [persona.name for persona in personas if condition_of(persona)["checks"]]:
            raise Refusal(f"An exhaustion check is still due from {listed(owing)}. You can roll it for them.")

    def end_round(self, act: Act, ending: Entry, personas: Sequence[Persona], mode: RollMode) -> None:
        for persona in personas:
            if sheet_of(persona).tires:
                check = Step(kind="checks", add=1, when=("exertion", sheet_of(persona).safe_rounds))
                settle(act, ending, persona, Step(kind="exertion", add=1), check)
                # With no dice, there is nothing to ask a player for.
                if condition_of(persona)["checks"] and (
                    persona.is_npc or not sheet_of(persona).stat("Physicality")
                ):
                    roll_check(act, persona, mode)

    def undo_round(self, act: Act, ending: Entry) -> None:
        """The round's own lines are already struck, so its checks are those that are no longer due."""
        tired = act.campaign.personas.filter(ledger__entry=ending).with_points().in_bulk()
        checks = act.campaign.entries.filter(number__gt=ending.number, kind=ExhaustionCheck.kind)
        for card in assemble(entries_on(checks.values_list("pk", flat=True))):
            persona = tired.get(persona_id_in(card.entry))
            if persona and not card.is_void and not ledger.held_before(persona, card.entry)["checks"]:
                text = f"{card.read(RollData).who}'s exhaustion check was undone with its round."
                strike_out(act, card, text, "Undone with its round")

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
