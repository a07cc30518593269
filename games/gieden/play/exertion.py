"""The exertion clock, the exhaustion checks that it brings, and the rest that clears them."""

from collections.abc import Iterable, Sequence

from campaigns.acts import Act, act
from campaigns.cards import assemble, entries_on
from campaigns.models import Audience, Entry
from personas import ledger
from personas.access import playing_persona, playing_personas
from personas.entries import persona_id_in
from personas.ledger_effects import Effect, Step
from personas.models import Persona
from rolls.dice import OPEN_ROLL, RollMode
from rolls.entries import RollData
from rolls.voids_and_corrections import strike_out
from toolkit.refusals import Refusal
from toolkit.text import listed

from ..entries import ExhaustionCheck, NewDay, Rest
from ..sheet.sheet import sheet_of
from .dice_pools import condition_of, plan_check
from .skill_rolls import log_throw, never_blind, settle, steps_of_check, throw


def require_none_due(personas: Sequence[Persona]) -> None:
    if owing := [persona.name for persona in personas if condition_of(persona)["checks"]]:
        raise Refusal(f"An exhaustion check is still due from {listed(owing)}. You can roll it for them.")


def advance_clock(act: Act, ending: Entry, personas: Sequence[Persona], mode: RollMode) -> None:
    for persona in personas:
        if sheet_of(persona).tires:
            check = Step(kind="checks", add=1, when=("exertion", sheet_of(persona).safe_rounds))
            settle(act, ending, persona, Step(kind="exertion", add=1), check)
            # With no dice, there is nothing to ask a player for.
            if condition_of(persona)["checks"] and (
                persona.is_npc or not sheet_of(persona).stat("Physicality")
            ):
                _roll_check(act, persona, mode)


def turn_clock_back(act: Act, ending: Entry) -> None:
    """The round's own lines are already struck, so its checks are those that are no longer due."""
    tired = act.campaign.personas.filter(ledger__entry=ending).with_points().in_bulk()
    checks = act.campaign.entries.filter(number__gt=ending.number, kind=ExhaustionCheck.kind)
    for card in assemble(entries_on(checks.values_list("pk", flat=True))):
        persona = tired.get(persona_id_in(card.entry))
        if persona and not card.is_void and not ledger.held_before(persona, card.entry)["checks"]:
            text = f"{card.read(RollData).who}'s exhaustion check was undone with its round."
            strike_out(act, card, text, "Undone with its round")


def _roll_check(act: Act, persona: Persona, mode: RollMode) -> None:
    now, mode = condition_of(persona), never_blind(mode)
    roll = ExhaustionCheck(**throw(plan_check(now), mode), exertion=now["exertion"])
    settle(act, log_throw(act, persona, roll, mode), persona, *steps_of_check(roll))


@act
def check(act: Act, persona_id: int, mode: RollMode = OPEN_ROLL) -> None:
    persona = playing_persona(act.seat, persona_id)
    if not condition_of(persona)["checks"]:
        raise Refusal(f"{persona} has no exhaustion check due.")
    _roll_check(act, persona, mode)


@act
def check_all(act: Act, mode: RollMode = OPEN_ROLL) -> None:
    act.seat.require_guide()
    playing = act.campaign.personas.filter(status=Persona.Status.READY).with_points().order_by("pk")
    with act.in_bulk():
        for persona in playing:
            for _ in range(condition_of(persona)["checks"]):
                _roll_check(act, persona, RollMode(mode.secrecy))


@act
def rest(act: Act, persona_ids: Iterable[int], new_day: bool = False) -> None:
    """A new day refills the circles too. Hidden NPCs go on the same card, so one Undo takes it all back."""
    act.seat.require_guide()
    personas = playing_personas(act.seat, persona_ids)
    cleared = ("penalty", "exertion", "checks", *(["marked"] if new_day else []))
    effect = Effect(steps=tuple(Step(kind=kind, to=0) for kind in cleared))
    for audience, hidden in ((Audience.TABLE, False), (Audience.GUIDES, True)):
        if resting := [persona for persona in personas if persona.hidden == hidden]:
            names = listed(map(str, resting))
            verb = "rest" if resting[1:] else "rests"
            text = f"A new day dawns for {names}." if new_day else f"{names} {verb}."
            card = next(iter(act.entries), None)
            data = (NewDay if new_day else Rest)(personas=[persona.pk for persona in resting])
            entry = act.log(data, text, audience=audience, amends=card)
            for persona in resting:
                ledger.post(act, entry, persona, effect)
    act.redraw = True
