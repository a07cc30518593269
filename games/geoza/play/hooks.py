from collections.abc import Callable
from fractions import Fraction

from campaigns.acts import Act
from campaigns.cards import Card
from campaigns.models import Seat
from personas.models import Persona
from rolls.dice import RollMode
from rolls.hooks import RollPreview, RollResult, TableHooks
from rulebook import geoza
from toolkit.refusals import Refusal

from ..entries import SkillTest
from ..sheet.sheet import sheet_of
from .dice_pools import Choice, plan_for, plan_pool
from .skill_tests import correct, degree_of, make_test


def _choices(persona: Persona) -> dict[str, str]:
    skills = {str(row.rated.trait): row.name for row in sheet_of(persona).skills}
    return skills | {name: f"{name} alone" for name in geoza.ATTRIBUTE_OF}


def _preview(persona: Persona, seat: Seat, choice: str, difficulty: int) -> RollPreview:
    plan = plan_for(sheet_of(persona), seat, Choice(choice, difficulty=difficulty))
    chance = (
        Fraction() if plan.obstacle else geoza.chance(plan.pool, plan.rank, difficulty, no_die=plan.no_die)
    )
    return RollPreview(plan.name, f"{plan.pool}d +{plan.rank}", chance, plan.obstacle, plan.lacks_training)


def _roll(act: Act, persona: Persona, choice: str, difficulty: int, mode: RollMode) -> None:
    plan = plan_for(sheet_of(persona), act.seat, Choice(choice, difficulty=difficulty))
    make_test(act, persona, plan, mode)


def _roll_again(persona: Persona, seat: Seat, card: Card) -> Callable[[Act, RollMode], None]:
    test = card.read(SkillTest)
    plan = plan_for(
        sheet_of(persona), seat, Choice(test.choice, test.rolls_on, test.specialization, test.difficulty)
    )
    if plan.obstacle:
        raise Refusal(plan.obstacle)
    return lambda act, mode: make_test(act, persona, plan, mode)


def _roll_pool(act: Act, pool: int, difficulty: int, mode: RollMode) -> None:
    make_test(act, None, plan_pool(act.seat, pool, difficulty), mode)


def _result(card: Card) -> RollResult:
    degree = degree_of(card)
    return RollResult(str(degree), degree.succeeds, (degree, card.read(SkillTest).total))


TABLE_HOOKS = TableHooks(
    choices=_choices,
    preview=_preview,
    roll=_roll,
    roll_again=_roll_again,
    roll_pool=_roll_pool,
    result=_result,
    correct=correct,
)
