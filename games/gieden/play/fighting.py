"""Gieden's part in the turn order: initiative, and the exertion clock."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.acts import Turn
from campaigns.cards import assemble, entries_on
from campaigns.models import Entry, Seat
from personas import ledger
from personas.effects import Step
from personas.models import Persona
from rolls.corrections import strike_out
from rolls.dice import Manner, log_roll
from rolls.fights.hooks import Fighting
from rulebook import gieden
from toolkit.refusals import Refusal
from toolkit.text import listed, number

from .attacks import Blow, waiting_blows
from .exertion import roll_check
from .outcomes import felt, read_dice, settle
from .plans import Plan, condition_of, is_down, plan_check, plan_determination


@dataclass(frozen=True)
class Duty:
    """Something that a character is waiting to do."""

    kind: str
    persona: Persona
    plan: Plan | None = None
    blow: Blow | None = None

    @property
    def is_held_up(self) -> bool:
        return self.kind != "check" and condition_of(self.persona).is_held_up


class GiedenFighting(Fighting):
    rolls_initiative = True

    def initiative(self, turn: Turn, persona: Persona, manner: Manner) -> int:
        base, penalty = persona.sheet.initiative, condition_of(persona)["penalty"]
        (die,) = read_dice(1, manner)
        total = gieden.initiative(base, die, penalty)
        facts = {"test": "Initiative", "dice": [die], "base": base, "penalty": penalty, "total": total}
        text = f"{persona} rolled {number(total)} for initiative."
        log_roll(turn, persona, "initiative", text, facts, felt(manner))
        return total

    def is_down(self, persona: Persona) -> bool:
        return is_down(persona)

    def require_round_over(self, personas: Sequence[Persona]) -> None:
        if owing := [persona.name for persona in personas if condition_of(persona)["checks"]]:
            raise Refusal(f"An exhaustion check is still due from {listed(owing)}. You can roll it for them.")

    def end_round(self, turn: Turn, ending: Entry, personas: Sequence[Persona], manner: Manner) -> None:
        for persona in personas:
            if persona.sheet.tires:
                check = Step(kind="checks", add=1, when=("exertion", persona.sheet.safe_rounds))
                settle(turn, ending, persona, Step(kind="exertion", add=1), check)
                # With no dice, there is nothing to ask a player for.
                if condition_of(persona)["checks"] and (
                    persona.is_npc or not persona.sheet.stat("Physicality")
                ):
                    roll_check(turn, persona, manner)

    def undo_round(self, turn: Turn, ending: Entry) -> None:
        """The round's own lines are already struck, so its checks are those that are no longer due."""
        tired = turn.campaign.personas.filter(ledger__entry=ending).with_points().in_bulk()
        checks = turn.campaign.entries.filter(number__gt=ending.number, kind="exhaustion")
        for card in assemble(entries_on(checks.values_list("pk", flat=True))):
            persona = tired.get(card.entry.data["persona"])
            if persona and not card.is_void and not ledger.held_before(persona, card.entry)["checks"]:
                text = f"{card.entry.data['who']}'s exhaustion check was undone with its round."
                strike_out(turn, card, text, "Undone with its round")

    def duties(self, seat: Seat, personas: Sequence[Persona]) -> list[Duty]:
        duties, by_id = [], {persona.pk: persona for persona in personas}
        for persona in personas:
            now = condition_of(persona)
            if now["checks"]:
                duties.append(Duty("check", persona, plan_check(now)))
            if now["risks"]:
                duties.append(Duty("risk", persona, plan_determination(now)))
            if now["verdicts"] and seat.is_guide:
                duties.append(Duty("verdict", persona))
        for blow in waiting_blows(seat.campaign):
            if target := by_id.get(blow.target_id):
                duties.append(Duty("blow", target, blow.dodge_plan(target), blow))
        return duties


FIGHTING = GiedenFighting()
