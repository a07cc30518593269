"""A test in the log: the facts that its entry keeps, and how it stands after spends and corrections."""

from typing import Any

from campaigns.acts import Act, act
from campaigns.cards import Card
from personas import ledger
from personas.access import playing_persona
from personas.entries import persona_id_in
from personas.ledger_effects import Effect, adding
from personas.models import Persona
from rolls.dice import OPEN_ROLL, RollMode, faces_for, log_roll
from rulebook import geoza
from toolkit.refusals import Refusal
from toolkit.text import number

from ..entries import Correction, Outcome, SkillTest, Spend
from ..library.library import Library
from ..sheet.sheet import sheet_of
from .dice_pools import Choice, Plan, plan_for


def make_test(act: Act, persona: Persona | None, plan: Plan, mode: RollMode) -> None:
    if plan.obstacle:
        raise Refusal(plan.obstacle)
    outcome = plan.resolve(faces_for(plan.pool, mode.entered))
    test = SkillTest(
        test=plan.name,
        choice=plan.choice,
        skill=plan.row.rank if plan.row else None,
        rolls_on=plan.rolls_on,
        specialization=plan.specialization,
        bonus=plan.bonus,
        no_die=plan.no_die,
        dice=[(die.face, die.part) for die in outcome.dice],
        kept=outcome.kept,
        total=outcome.total,
        shift=outcome.shift,
        **_against(outcome, plan.difficulty, plan.difficulty_name),
    )
    against = f"against Difficulty {number(plan.difficulty)}"
    log_roll(
        act, persona, test, f"{persona or act.seat} rolled {plan.name} {against}: {outcome.degree}.", mode
    )


def _against(outcome: geoza.Outcome, difficulty: int, name: str) -> dict[str, Any]:
    return {
        "difficulty": difficulty,
        "difficulty_name": name,
        "margin": outcome.margin,
        "degree": outcome.rolled,
    }


def spent_on(card: Card) -> int:
    spent = sum(spend.read(Spend).points for spend in card.amended_by(Spend))
    return spent - sum(correction.read(Correction).refund for correction in card.corrections)


def degree_of(card: Card) -> geoza.Degree:
    return card.read(Outcome).degree.shifted(spent_on(card))


def correct(act: Act, card: Card, difficulty: int) -> None:
    """Myth Points stay spent, but any that would now pass Mythic Success come back."""
    test, spent = card.read(SkillTest), spent_on(card)
    outcome = geoza.resolve(test.faces, (test.skill or 0) + test.bonus, difficulty, spent, no_die=test.no_die)
    refund = spent - (outcome.degree - outcome.rolled)
    facts = _against(outcome, difficulty, Library(act.campaign).rules.steps.get(difficulty, ""))
    what = f"{test.who}'s {test.test}"
    text = f"{act.seat} corrected {what} to Difficulty {number(difficulty)}: {outcome.degree}."
    entry = act.log(Correction(**facts, refund=refund), text, amends=card.entry)
    if refund:
        effect = Effect(steps=adding({"myth": refund}), at=card.amended_by(Spend)[-1].number)
        ledger.post(act, entry, act.campaign.personas.get(pk=persona_id_in(card.entry)), effect)


@act
def roll(act: Act, persona_id: int, choice: Choice, mode: RollMode = OPEN_ROLL) -> None:
    persona = playing_persona(act.seat, persona_id)
    make_test(act, persona, plan_for(sheet_of(persona), act.seat, choice), mode)
