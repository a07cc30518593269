from fractions import Fraction
from urllib.parse import urlencode

from campaigns.acts import Acting
from campaigns.cards import Card
from campaigns.models import Seat
from personas.models import Persona
from rolls.dice import RollMode
from rolls.hooks import RollPreview, RollResult, TableHooks
from rulebook import geoza
from toolkit.refusals import Refusal

from ..entries import SkillTest
from ..sheet.sheet import sheet_of
from .outcomes import correct, degree_of, make_test, roll_for
from .plans import Choice, plan_for, plan_pool


def _choices(persona: Persona) -> dict[str, str]:
    skills = {str(row.rated.trait): row.name for row in sheet_of(persona).skills}
    return skills | {name: f"{name} alone" for name in geoza.ATTRIBUTE_OF}


def _preview(persona: Persona, seat: Seat, choice: str, difficulty: int) -> RollPreview:
    plan = plan_for(sheet_of(persona), seat, Choice(choice, difficulty=difficulty))
    chance = (
        Fraction() if plan.obstacle else geoza.chance(plan.pool, plan.rank, difficulty, no_die=plan.no_die)
    )
    return RollPreview(plan.name, f"{plan.pool}d +{plan.rank}", chance, plan.obstacle, plan.lacks_training)


def _roll(acting: Acting, persona: Persona, choice: str, difficulty: int, mode: RollMode) -> None:
    roll_for(acting, persona, Choice(choice, difficulty=difficulty), mode)


def _options_path(persona: Persona, choice: str, difficulty: int) -> str:
    return f"{persona.url('geoza-roll')}?{urlencode({'test': choice, 'difficulty': difficulty})}"


def _choice_in(card: Card) -> Choice:
    test = card.read(SkillTest)
    return Choice(test.choice, test.rolls_on, test.specialization, test.difficulty)


def _roll_again(acting: Acting, persona: Persona, test: Card, mode: RollMode) -> None:
    roll_for(acting, persona, _choice_in(test), mode)


def _require_again(persona: Persona, seat: Seat, test: Card) -> None:
    if why := plan_for(sheet_of(persona), seat, _choice_in(test)).obstacle:
        raise Refusal(why)


def _roll_pool(acting: Acting, pool: int, difficulty: int, mode: RollMode) -> None:
    make_test(acting, None, plan_pool(acting.seat, pool, difficulty), mode)


def _result(card: Card) -> RollResult:
    degree = degree_of(card)
    return RollResult(str(degree), degree.succeeds, (degree, card.read(SkillTest).total))


TABLE_HOOKS = TableHooks(
    choices=_choices,
    preview=_preview,
    roll=_roll,
    options_path=_options_path,
    roll_again=_roll_again,
    require_again=_require_again,
    roll_pool=_roll_pool,
    result=_result,
    correct=correct,
)
