from typing import Any
from urllib.parse import urlencode

from campaigns.acts import Turn
from campaigns.cards import Card
from campaigns.models import Seat
from personas.gieden.library import skills_of
from personas.models import Persona
from rulebook import gieden

from ..dice import Manner
from ..games import Prospect, TableHooks, Verdict
from .acts import roll_for
from .aims import Aim
from .blows import attack_for
from .magic import cast_for
from .outcomes import correct, log_throw, throw, worded
from .plans import DETERMINATION, Choice, Plan, plan_for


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
    roll_pool=_roll_pool,
    verdict=_verdict,
    correct=correct,
    undoable=("condition", "hit", "cost", "rest", "new_day"),
)
