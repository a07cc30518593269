"""Exhaustion checks, and the rest that clears them."""

from collections.abc import Iterable

from campaigns.acts import Turn, act
from campaigns.models import Audience
from personas import ledger
from personas.access import playing_persona, playing_personas
from personas.effects import Effect, Step
from personas.models import Persona
from rolls.dice import PLAINLY, Manner
from toolkit.refusals import Refusal
from toolkit.text import listed

from .outcomes import felt, log_throw, settle, steps_of_check, throw
from .plans import condition_of, plan_check


def roll_check(turn: Turn, persona: Persona, manner: Manner) -> None:
    now, manner = condition_of(persona), felt(manner)
    facts = throw(plan_check(now), manner) | {"exertion": now["exertion"]}
    settle(turn, log_throw(turn, persona, "exhaustion", facts, manner), persona, *steps_of_check(facts))


@act
def check(turn: Turn, persona_id: int, manner: Manner = PLAINLY) -> None:
    persona = playing_persona(turn.seat, persona_id)
    if not condition_of(persona)["checks"]:
        raise Refusal(f"{persona} has no exhaustion check due.")
    roll_check(turn, persona, manner)


@act
def check_all(turn: Turn, manner: Manner = PLAINLY) -> None:
    turn.seat.require_guide()
    playing = turn.campaign.personas.filter(status=Persona.Status.READY).with_points().order_by("pk")
    with turn.in_bulk():
        for persona in playing:
            for _ in range(condition_of(persona)["checks"]):
                roll_check(turn, persona, Manner(manner.secrecy))


@act
def rest(turn: Turn, persona_ids: Iterable[int], new_day: bool = False) -> None:
    """A new day refills the circles too. Hidden NPCs go on the same card, so one Undo takes it all back."""
    turn.seat.require_guide()
    personas = playing_personas(turn.seat, persona_ids)
    cleared = ("penalty", "exertion", "checks", *(["marked"] if new_day else []))
    effect = Effect(steps=tuple(Step(kind=kind, to=0) for kind in cleared))
    for audience, hidden in ((Audience.TABLE, False), (Audience.GUIDES, True)):
        if resting := [persona for persona in personas if persona.hidden == hidden]:
            names = listed(map(str, resting))
            text = (
                f"A new day dawns for {names}."
                if new_day
                else f"{names} {'rest' if resting[1:] else 'rests'}."
            )
            card = next(iter(turn.entries), None)
            data = {"personas": [persona.pk for persona in resting]}
            entry = turn.log("new_day" if new_day else "rest", text, data, audience=audience, amends=card)
            for persona in resting:
                ledger.post(turn, entry, persona, effect)
    turn.redraw = True
