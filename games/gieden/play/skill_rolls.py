"""Rolling a Stat or a skill."""

from campaigns.acts import Acting, act
from campaigns.models import Seat
from personas.access import playing_persona
from personas.models import Persona
from rolls.dice import OPEN_ROLL, RollMode
from toolkit.refusals import Refusal

from ..entries import SkillRoll
from .outcomes import Facts, log_throw, require_checked, throw
from .plans import Choice, Plan, plan_for


def require_rollable(persona: Persona, seat: Seat, choice: Choice) -> Plan:
    require_checked(persona)
    plan = plan_for(persona, seat, choice)
    if plan.obstacle:
        raise Refusal(plan.obstacle)
    return plan


def throw_chosen(acting: Acting, persona: Persona, choice: Choice, mode: RollMode) -> tuple[Plan, Facts]:
    plan = require_rollable(persona, acting.seat, choice)
    return plan, throw(plan, mode) | {"choice": choice.test, "stat": plan.stat}


def roll_for(acting: Acting, persona: Persona, choice: Choice, mode: RollMode) -> None:
    _, facts = throw_chosen(acting, persona, choice, mode)
    log_throw(acting, persona, SkillRoll(**facts), mode)


@act
def roll(acting: Acting, persona_id: int, choice: Choice, mode: RollMode = OPEN_ROLL) -> None:
    roll_for(acting, playing_persona(acting.seat, persona_id), choice, mode)
