"""Rolling a Stat or a skill."""

from campaigns.acts import Turn, act
from campaigns.models import Seat
from personas.access import playing_persona
from personas.models import Persona
from rolls.dice import PLAINLY, Manner
from toolkit.refusals import Refusal

from .outcomes import Facts, log_throw, require_checked, throw
from .plans import Choice, Plan, plan_for


def require_rollable(persona: Persona, seat: Seat, choice: Choice) -> Plan:
    require_checked(persona)
    plan = plan_for(persona, seat, choice)
    if plan.obstacle:
        raise Refusal(plan.obstacle)
    return plan


def throw_chosen(turn: Turn, persona: Persona, choice: Choice, manner: Manner) -> tuple[Plan, Facts]:
    plan = require_rollable(persona, turn.seat, choice)
    return plan, throw(plan, manner) | {"choice": choice.test, "stat": plan.stat}


def roll_for(turn: Turn, persona: Persona, choice: Choice, manner: Manner) -> None:
    _, facts = throw_chosen(turn, persona, choice, manner)
    log_throw(turn, persona, "test", facts, manner)


@act
def roll(turn: Turn, persona_id: int, choice: Choice, manner: Manner = PLAINLY) -> None:
    roll_for(turn, playing_persona(turn.seat, persona_id), choice, manner)
