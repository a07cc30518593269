from typing import Any
from urllib.parse import urlencode

from campaigns.acts import Turn
from campaigns.cards import Card
from campaigns.models import Entry, Seat
from personas.models import Persona
from rolls.dice import Manner
from rolls.hooks import Prospect, TableHooks, Undoable, Verdict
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


def _prospect(persona: Persona, seat: Seat, choice: str, difficulty: int) -> Prospect:
    plan = plan_for(persona, seat, Choice(choice, difficulty=difficulty))
    return Prospect(plan.name, f"{plan.pool}d", plan.chance, plan.obstacle)


def _roll(turn: Turn, persona: Persona, choice: str, difficulty: int, manner: Manner) -> None:
    roll_for(turn, persona, Choice(choice, difficulty=difficulty), manner)


def _options_path(persona: Persona, choice: str, difficulty: int) -> str:
    return f"{persona.url('gieden-roll')}?{urlencode({'test': choice, 'difficulty': difficulty})}"


def _roll_again(turn: Turn, persona: Persona, roll: dict[str, Any], manner: Manner) -> None:
    if "rank" in roll:
        cast_for(turn, persona, roll["test"], roll["rank"], manner, warned=False)
        return
    choice = Choice(roll["choice"], roll["stat"], roll["difficulty"])
    if "rate" in roll:
        attack_for(turn, persona, choice, Aim(roll["target"], roll["rate"], roll["dodge_difficulty"]), manner)
    else:
        roll_for(turn, persona, choice, manner)


def _require_again(persona: Persona, seat: Seat, roll: dict[str, Any]) -> None:
    if "rank" in roll:
        require_castable(persona, seat.campaign, roll["test"], roll["rank"], warned=False)
        return
    require_rollable(persona, seat, Choice(roll["choice"], roll["stat"], roll["difficulty"]))
    target_of(seat, persona, Aim(roll.get("target")))


def _after_strike(turn: Turn, card: Card) -> None:
    strike_answers(turn, card)
    erase_marks(turn, card)


def _has_mark(entry: Entry) -> bool:
    return "mark" in entry.data


def _roll_pool(turn: Turn, pool: int, difficulty: int, manner: Manner) -> None:
    plan = Plan("A free pool", (("Free pool", pool),), difficulty, penalty=0)
    log_throw(turn, None, "test", throw(plan, manner) | {"choice": str(pool)}, manner)


def _verdict(card: Card) -> Verdict:
    facts = card.facts
    if card.entry.kind == "initiative":
        return Verdict(str(facts["total"]), True, (facts["total"],))
    return Verdict(worded(facts), bool(facts["successes"]), (facts["successes"],))


HOOKS = TableHooks(
    choices=_choices,
    prospect=_prospect,
    roll=_roll,
    options_path=_options_path,
    roll_again=_roll_again,
    require_again=_require_again,
    roll_pool=_roll_pool,
    verdict=_verdict,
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
