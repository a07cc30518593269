from collections.abc import Callable

from campaigns.acts import Act
from campaigns.cards import Card
from campaigns.entries import Void
from campaigns.entry_kinds import data_of
from campaigns.models import Seat
from personas.models import Persona
from rolls.dice import RollMode
from rolls.entries import FightChange, RoundEnd
from rolls.hooks import RollPreview, RollResult, TableHooks
from rulebook import gieden

from .. import entries
from ..entries import AttackRoll, CastRoll, InitiativeRoll, Outcome, PoolRoll, SkillRoll
from ..library.library import skills_of
from ..sheet.sheet import sheet_of
from .attacks import attack_for, require_unanswered, strike_answers
from .dice_pools import DETERMINATION, Choice, Plan, plan_for
from .health_and_marks import erase_marks
from .magic import cast_for, require_castable
from .skill_rolls import correct, log_throw, require_checked, require_rollable, roll_for, throw
from .targeting import Aim, target_of

_CLOCK = FightChange, RoundEnd, entries.ExhaustionCheck, entries.Rest, entries.NewDay
_ANSWERS = entries.DodgeRoll, entries.Hit, entries.CostChange, entries.Verdict


def _choices(persona: Persona) -> dict[str, str]:
    """Any skill can be tried with no dots, on its Stat alone."""
    skills = skills_of(persona.campaign).shown | sheet_of(persona).build.skills
    stats = {f"stat|{name}": name for name in gieden.GROUP_OF}
    named = {f"skill|{key}": skill.name for key, skill in skills.items()}
    return named | stats | {DETERMINATION: "Determination"}


def _preview(persona: Persona, seat: Seat, choice: str, difficulty: int) -> RollPreview:
    plan = plan_for(persona, seat, Choice(choice, difficulty=difficulty))
    return RollPreview(plan.name, f"{plan.pool}d", plan.chance, plan.obstacle)


def _roll(act: Act, persona: Persona, choice: str, difficulty: int, mode: RollMode) -> None:
    roll_for(act, persona, Choice(choice, difficulty=difficulty), mode)


def _roll_again(persona: Persona, seat: Seat, card: Card) -> Callable[[Act, RollMode], None]:
    roll = data_of(card.entry, seat.campaign.game)
    if isinstance(roll, CastRoll):
        require_castable(persona, seat.campaign, roll.test, roll.rank, warned=False)
        return lambda act, mode: cast_for(act, persona, roll.test, roll.rank, mode, warned=False)
    thrown = card.read(PoolRoll)
    choice = Choice(thrown.choice, thrown.stat, thrown.difficulty)
    require_rollable(persona, seat, choice)
    if isinstance(roll, AttackRoll):
        target_of(seat, persona, aim := Aim(roll.target, roll.rate, roll.dodge_difficulty))
        return lambda act, mode: attack_for(act, persona, choice, aim, mode)
    return lambda act, mode: roll_for(act, persona, choice, mode)


def _after_strike(act: Act, card: Card) -> None:
    strike_answers(act, card)
    erase_marks(act, card)


def _roll_pool(act: Act, pool: int, difficulty: int, mode: RollMode) -> None:
    plan = Plan("A free pool", (("Free pool", pool),), difficulty, penalty=0)
    log_throw(act, None, SkillRoll(**throw(plan, mode), choice=str(pool)), mode)


def _result(card: Card) -> RollResult:
    if card.entry.kind == InitiativeRoll.kind:
        total = card.read(InitiativeRoll).total
        return RollResult(str(total), True, (total,))
    roll = card.read(Outcome)
    return RollResult(roll.worded, bool(roll.successes), (roll.successes,))


TABLE_HOOKS = TableHooks(
    choices=_choices,
    preview=_preview,
    roll=_roll,
    roll_again=_roll_again,
    roll_pool=_roll_pool,
    result=_result,
    correct=correct,
    offers_change_with=(*_CLOCK, *_ANSWERS, Void),
    require_free_to_roll=require_checked,
    require_correctable=require_unanswered,
    after_strike=_after_strike,
)
