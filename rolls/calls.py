"""Called and opposed tests. The call is a card, and each answer is a roll drawn inside it."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from campaigns.acts import Acting, act
from campaigns.cards import Card, seen_entry, whole_card
from campaigns.models import Audience, Seat
from personas.access import in_play, playing_persona, playing_personas
from personas.models import Persona
from toolkit.refusals import Refusal, obstacle
from toolkit.text import listed, number

from .corrections import strike_out
from .dice import RollMode, Secrecy, has_answered, require_open_call, side_asked
from .hooks import RollResult, table_hooks

UNSEEN = "Someone unseen"


@act
def call(
    acting: Acting, tests: list[tuple[int, str]], difficulty: int, secrecy: Secrecy, opposed: bool = False
) -> None:
    """`tests` pairs each persona's id with its choice. NPCs answer at once."""
    acting.seat.require_guide()
    hooks = table_hooks(acting.campaign.game)
    by_id = dict(tests)
    choices = {persona: by_id[persona.pk] for persona in playing_personas(acting.seat, by_id)}
    if opposed and len(choices) != 2:
        raise Refusal("An opposed test needs two different sides.")
    asked = [_ask(acting, persona, choice, difficulty, opposed) for persona, choice in choices.items()]
    seen = [f"{side['who']}'s {side['test']}" for side in asked if not side["hidden"]]
    what = f"{'an opposed test' if opposed else 'a test'} against {number(difficulty)}"
    entry = acting.log(
        "call",
        f"{acting.seat} called for {what}{f': {listed(seen)}' if seen else ''}.",
        {
            "asked": asked,
            "difficulty": difficulty,
            "secrecy": secrecy.value,
            "opposed": opposed,
        },
        audience=Audience.TABLE if seen else Audience.GUIDES,
    )
    for persona, choice in choices.items():
        if persona.is_npc:
            hooks.roll(acting, persona, choice, difficulty, RollMode(call=entry.number))


def _ask(acting: Acting, persona: Persona, choice: str, difficulty: int, opposed: bool) -> dict[str, Any]:
    preview = table_hooks(acting.campaign.game).preview(persona, acting.seat, choice, difficulty)
    # An NPC rolls at once, with no options, and an opposed test has no result without both rolls.
    if (preview.obstacle and persona.is_npc) or (preview.is_barred and opposed):
        raise Refusal(f"{persona} cannot try: {preview.obstacle}")
    return {
        "persona": persona.pk,
        "who": persona.name,
        "hidden": persona.hidden,
        "choice": choice,
        "test": preview.name,
        "obstacle": preview.obstacle,
    }


def asked_of(seat: Seat, number: int, persona_id: int) -> tuple[Persona, str, int]:
    """The persona, and the choice and difficulty that a call asks of it."""
    call, persona = whole_card(seen_entry(seat, number)), playing_persona(seat, persona_id)
    return persona, side_asked(call, persona, seat.campaign)["choice"], call.entry.data["difficulty"]


@act
def answer(acting: Acting, number: int, persona_id: int, mode: RollMode) -> None:
    persona, choice, difficulty = asked_of(acting.seat, number, persona_id)
    table_hooks(acting.campaign.game).roll(acting, persona, choice, difficulty, replace(mode, call=number))


def require_withdrawable(call: Card, seat: Seat) -> None:
    seat.require_guide()
    require_open_call(call, seat.campaign)
    if all(has_answered(call, side["persona"]) for side in call.entry.data["asked"]):
        raise Refusal("Everyone has answered.")


@act
def withdraw(acting: Acting, number: int) -> None:
    call = whole_card(seen_entry(acting.seat, number))
    require_withdrawable(call, acting.seat)
    withdraw_call(acting, call)


def withdraw_call(acting: Acting, call: Card) -> None:
    """Its answers stand, with whatever was spent on them."""
    strike_out(acting, call, f"{acting.seat} withdrew the call.", "Withdrawn")


@dataclass(frozen=True)
class Asking:
    """What a call still asks of a persona that the viewer runs."""

    persona_id: int
    obstacle: str
    """Why one tap cannot roll it, as things stand."""
    has_options: bool


def offers_on(call: Card, seat: Seat) -> Iterator[Hashable]:
    is_open = not obstacle(require_open_call, call, seat.campaign)
    if is_open:
        yield "open"
    if seat.plays and not obstacle(require_withdrawable, call, seat):
        yield "withdraw"
    for side in call.entry.data["asked"]:
        persona = in_play(seat.campaign, side["persona"])
        if not (persona and persona.is_controlled_by(seat)):
            continue
        if persona.is_in_hands_of(seat) and not persona.is_npc:
            yield "own", persona.pk
        if has_answered(call, persona.pk):
            yield "answered", persona.pk
        elif is_open and seat.plays:
            yield _asking(persona, seat, side["choice"], call.entry.data["difficulty"])


def _asking(persona: Persona, seat: Seat, choice: str, difficulty: int) -> Asking:
    hooks = table_hooks(seat.campaign.game)
    try:
        hooks.require_free_to_roll(persona)
        preview = hooks.preview(persona, seat, choice, difficulty)
    except Refusal as refusal:
        return Asking(persona.pk, str(refusal), has_options=False)
    return Asking(persona.pk, preview.obstacle, has_options=not preview.is_barred)


@dataclass(frozen=True)
class Side:
    """One of those asked, as far as the viewer may know."""

    persona_id: int | None
    who: str
    test: str = ""
    rolls: tuple[Card, ...] = ()
    """Void ones too."""
    result: RollResult | None = None
    obstacle: str = ""
    """Why they could not simply roll it, when it was called."""
    is_own: bool = False
    has_answered: bool = False
    """Known only of those that the viewer runs, whether or not the viewer may see the roll."""
    asking: Asking | None = None


@dataclass(frozen=True)
class CallView:
    sides: list[Side]
    summary: str


def call_view(call: Card, seat: Seat) -> CallView:
    """Worked out from the card as this seat sees it, so it cannot tell what the seat may not know."""
    opposed = call.entry.data["opposed"]
    sides = [_side(call, asked, seat) for asked in call.entry.data["asked"]]
    sides = [side for side in sides if opposed or side.persona_id]
    return CallView(sides, _winner(*sides) if opposed else _tally(sides, call.is_void))


def _side(call: Card, asked: dict[str, Any], seat: Seat) -> Side:
    persona_id = asked["persona"]
    rolls = tuple(
        each for each in call.children if each.entry.is_roll and each.facts["persona"] == persona_id
    )
    if asked["hidden"] and not seat.is_guide and not rolls:
        return Side(None, UNSEEN)
    standing = [roll for roll in rolls if not roll.is_void]
    askings = (offer for offer in call.offers if isinstance(offer, Asking))
    return Side(
        persona_id,
        asked["who"],
        asked["test"],
        rolls,
        table_hooks(seat.campaign.game).result(standing[-1]) if standing else None,
        asked["obstacle"],
        is_own=("own", persona_id) in call.offers,
        has_answered=("answered", persona_id) in call.offers,
        asking=next((asking for asking in askings if asking.persona_id == persona_id), None),
    )


def _tally(sides: list[Side], is_withdrawn: bool) -> str:
    results = [side.result for side in sides if side.result]
    if not results:
        return ""
    succeeded = sum(result.succeeded for result in results)
    so_far = f"{succeeded} of {len(results)} succeeded"
    is_final = is_withdrawn or all(side.result or side.obstacle for side in sides)
    return so_far if is_final else f"{so_far} so far"


def _winner(one: Side, other: Side) -> str:
    if not (one.result and other.result):
        return ""
    if one.result.rank == other.result.rank:
        return "A tie"
    return f"{(one if one.result.rank > other.result.rank else other).who} wins"
