from typing import Any
from urllib.parse import urlencode

from campaigns.acts import Acting
from campaigns.cards import Card
from campaigns.models import Entry, Seat
from personas.models import Persona
from rolls.dice import RollMode
from rolls.hooks import RollPreview, RollResult, TableHooks, Undoable
from rulebook import gieden

from ..library.library import skills_of
from .aims import Aim, target_of
from .attacks import attack_for, require_unanswered, strike_answers
from .bookkeeping import erase_marks
from .magic import cast_for, require_castable
from .offers import CHANGE_WITH, offers_on
from .outcomes import correct, log_throw, require_checked, throw, worded
from .plans import DETERMINATION, Choice, Plan, plan_for
from .skill_rolls import require_rollable, roll_for


def _choices(persona: Persona) -> dict[str, str]:
    """Any skill can be tried with no dots, on its Stat alone."""
    skills = skills_of(persona.campaign).shown | persona.build.skills
    stats = {f"stat|{name}": name for name in gieden.GROUP_OF}
    return (
        {f"skill|{key}": skill.name for key, skill in skills.items()}
        | stats
        | {DETERMINATION: "Determination"}
    )


def _preview(persona: Persona, seat: Seat, choice: str, difficulty: int) -> RollPreview:
    plan = plan_for(persona, seat, Choice(choice, difficulty=difficulty))
    return RollPreview(plan.name, f"{plan.pool}d", plan.chance, plan.obstacle)


def _roll(acting: Acting, persona: Persona, choice: str, difficulty: int, mode: RollMode) -> None:
    roll_for(acting, persona, Choice(choice, difficulty=difficulty), mode)


def _options_path(persona: Persona, choice: str, difficulty: int) -> str:
    return f"{persona.url('gieden-roll')}?{urlencode({'test': choice, 'difficulty': difficulty})}"


def _roll_again(acting: Acting, persona: Persona, roll: dict[str, Any], mode: RollMode) -> None:
    if "rank" in roll:
        cast_for(acting, persona, roll["test"], roll["rank"], mode, warned=False)
        return
    choice = Choice(roll["choice"], roll["stat"], roll["difficulty"])
    if "rate" in roll:
        attack_for(acting, persona, choice, Aim(roll["target"], roll["rate"], roll["dodge_difficulty"]), mode)
    else:
        roll_for(acting, persona, choice, mode)


def _require_again(persona: Persona, seat: Seat, roll: dict[str, Any]) -> None:
    if "rank" in roll:
        require_castable(persona, seat.campaign, roll["test"], roll["rank"], warned=False)
        return
    require_rollable(persona, seat, Choice(roll["choice"], roll["stat"], roll["difficulty"]))
    target_of(seat, persona, Aim(roll.get("target")))


def _after_strike(acting: Acting, card: Card) -> None:
    strike_answers(acting, card)
    erase_marks(acting, card)


def _has_mark(entry: Entry) -> bool:
    return "mark" in entry.data


def _roll_pool(acting: Acting, pool: int, difficulty: int, mode: RollMode) -> None:
    plan = Plan("A free pool", (("Free pool", pool),), difficulty, penalty=0)
    log_throw(acting, None, "test", throw(plan, mode) | {"choice": str(pool)}, mode)


def _result(card: Card) -> RollResult:
    facts = card.facts
    if card.entry.kind == "initiative":
        return RollResult(str(facts["total"]), True, (facts["total"],))
    return RollResult(worded(facts), bool(facts["successes"]), (facts["successes"],))


HOOKS = TableHooks(
    choices=_choices,
    preview=_preview,
    roll=_roll,
    options_path=_options_path,
    roll_again=_roll_again,
    require_again=_require_again,
    roll_pool=_roll_pool,
    result=_result,
    correct=correct,
    undoable={
        "condition": Undoable("The track is as if it had not been set."),
        "hit": Undoable(
            "The boxes are emptied. If its fight is still on, the attack waits for its answer again."
        ),
        "cost": Undoable("The cast costs what it did before.", for_guides=True),
        "rest": Undoable("Exertion and penalties come back.", for_guides=True),
        "new_day": Undoable("Exertion, penalties and marked circles come back.", for_guides=True),
        "verdict": Undoable("What follows is yours to record again.", for_guides=True, has_words=_has_mark),
        "mark": Undoable("The sheet is as it was before.", for_guides=True, has_words=_has_mark),
    },
    offers=offers_on,
    offers_change_with=CHANGE_WITH,
    require_free_to_roll=require_checked,
    require_correctable=require_unanswered,
    after_strike=_after_strike,
)
