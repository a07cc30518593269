"""Called and opposed tests. The call is a card, and each answer is a roll drawn inside it."""

from dataclasses import replace

from campaigns.acts import Act, act
from campaigns.cards import Card, seen_entry, whole_card
from campaigns.models import Audience, Seat
from personas.access import playing_persona, playing_personas
from personas.models import Persona
from toolkit.refusals import Refusal
from toolkit.text import listed, number

from .dice import RollMode, has_answered, require_open_call, side_asked
from .entries import Asked, Call, Secrecy
from .hooks import RollResult, table_hooks
from .voids_and_corrections import strike_out


@act
def call(
    act: Act, tests: list[tuple[int, str]], difficulty: int, secrecy: Secrecy, opposed: bool = False
) -> None:
    """`tests` pairs each persona's id with its choice. NPCs answer at once."""
    act.seat.require_guide()
    hooks = table_hooks(act.campaign.game)
    by_id = dict(tests)
    choices = {persona: by_id[persona.pk] for persona in playing_personas(act.seat, by_id)}
    if opposed and len(choices) != 2:
        raise Refusal("An opposed test needs two different sides.")
    asked = [_ask(act, persona, choice, difficulty, opposed) for persona, choice in choices.items()]
    seen = [f"{side.who}'s {side.test}" for side in asked if not side.hidden]
    what = f"{'an opposed test' if opposed else 'a test'} against {number(difficulty)}"
    entry = act.log(
        Call(asked=asked, difficulty=difficulty, secrecy=secrecy, opposed=opposed),
        f"{act.seat} called for {what}{f': {listed(seen)}' if seen else ''}.",
        audience=None if seen else Audience.GUIDES,
    )
    for persona, choice in choices.items():
        if persona.is_npc:
            hooks.roll(act, persona, choice, difficulty, RollMode(call=entry.number))


def _ask(act: Act, persona: Persona, choice: str, difficulty: int, opposed: bool) -> Asked:
    preview = table_hooks(act.campaign.game).preview(persona, act.seat, choice, difficulty)
    # An NPC rolls at once, with no options, and an opposed test has no result without both rolls.
    if (preview.obstacle and persona.is_npc) or (preview.is_barred and opposed):
        raise Refusal(f"{persona} cannot try: {preview.obstacle}")
    who = {"persona": persona.pk, "who": persona.name, "hidden": persona.hidden}
    return Asked.model_validate(who | {"choice": choice, "test": preview.name, "obstacle": preview.obstacle})


def asked_of(seat: Seat, number: int, persona_id: int) -> tuple[Persona, str, int]:
    """The persona, and the choice and difficulty that a call asks of it."""
    call, persona = whole_card(seen_entry(seat, number)), playing_persona(seat, persona_id)
    return persona, side_asked(call, persona, seat.campaign).choice, call.read(Call).difficulty


@act
def answer(act: Act, number: int, persona_id: int, mode: RollMode) -> None:
    persona, choice, difficulty = asked_of(act.seat, number, persona_id)
    table_hooks(act.campaign.game).roll(act, persona, choice, difficulty, replace(mode, call=number))


def winning_side(first: RollResult, second: RollResult) -> int | None:
    """Of an opposed test: 0 or 1, or None for a tie."""
    return None if first.rank == second.rank else int(first.rank < second.rank)


def require_withdrawable(call: Card, seat: Seat) -> None:
    seat.require_guide()
    require_open_call(call, seat.campaign)
    if all(has_answered(call, side.persona) for side in call.read(Call).asked):
        raise Refusal("Everyone has answered.")


@act
def withdraw(act: Act, number: int) -> None:
    call = whole_card(seen_entry(act.seat, number))
    require_withdrawable(call, act.seat)
    withdraw_call(act, call)


def withdraw_call(act: Act, call: Card) -> None:
    """Its answers stand, with whatever was spent on them."""
    strike_out(act, call, f"{act.seat} withdrew the call.", "Withdrawn")
