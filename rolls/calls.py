"""Called and opposed tests. The call is a card, and each answer is a roll drawn inside it."""

from dataclasses import dataclass, replace
from typing import Any

from campaigns.acts import Turn, act
from campaigns.cards import Card, seen_entry
from campaigns.formats import listed, number
from campaigns.models import Audience, Entry, Seat
from campaigns.refusals import Refusal
from personas.access import playing_persona, playing_personas
from personas.models import Persona

from .dice import Manner, Secrecy
from .games import Verdict, table_hooks

UNSEEN = "Someone unseen"


@act
def call(
    turn: Turn, tests: list[tuple[int, str]], difficulty: int, secrecy: Secrecy, opposed: bool = False
) -> None:
    """`tests` pairs each persona's id with its choice. NPCs answer at once."""
    turn.seat.require_guide()
    hooks = table_hooks(turn.campaign.game)
    by_id = dict(tests)
    choices = {persona: by_id[persona.pk] for persona in playing_personas(turn.seat, by_id)}
    if opposed and len(choices) != 2:
        raise Refusal("An opposed test needs two different sides.")
    asked = [_ask(turn, persona, choice, difficulty, opposed) for persona, choice in choices.items()]
    seen = [f"{side['who']}'s {side['test']}" for side in asked if not side["hidden"]]
    what = f"{'an opposed test' if opposed else 'a test'} against {number(difficulty)}"
    entry = turn.log(
        "call",
        f"{turn.seat} called for {what}{f': {listed(seen)}' if seen else ''}.",
        {
            "asked": asked,
            "seats": [persona.seat_id for persona in choices],
            "difficulty": difficulty,
            "secrecy": secrecy.value,
            "opposed": opposed,
        },
        audience=Audience.TABLE if seen else Audience.GUIDES,
    )
    for persona, choice in choices.items():
        if persona.is_npc:
            hooks.roll(turn, persona, choice, difficulty, Manner(call=entry.number))


def _ask(turn: Turn, persona: Persona, choice: str, difficulty: int, opposed: bool) -> dict[str, Any]:
    prospect = table_hooks(turn.campaign.game).prospect(persona, turn.seat, choice, difficulty)
    # An NPC rolls at once, with no options, and an opposed test has no result without both rolls.
    if (prospect.obstacle and persona.is_npc) or (prospect.is_barred and opposed):
        raise Refusal(f"{persona} cannot try: {prospect.obstacle}")
    return {
        "persona": persona.pk,
        "who": persona.name,
        "seat": persona.seat_id,
        "hidden": persona.hidden,
        "choice": choice,
        "test": prospect.name,
        "obstacle": prospect.obstacle,
        "barred": prospect.is_barred,
    }


def asked_of(seat: Seat, number: int, persona_id: int) -> tuple[Persona, str, int]:
    """The persona, and the choice and difficulty that a call asks of it."""
    entry, persona = seen_entry(seat, number), playing_persona(seat, persona_id)
    for side in entry.data.get("asked", ()):
        if side["persona"] == persona.pk:
            return persona, side["choice"], entry.data["difficulty"]
    raise Refusal(f"That test is not being asked of {persona}.")


@act
def answer(turn: Turn, number: int, persona_id: int, manner: Manner) -> None:
    persona, choice, difficulty = asked_of(turn.seat, number, persona_id)
    table_hooks(turn.campaign.game).roll(turn, persona, choice, difficulty, replace(manner, call=number))


@dataclass(frozen=True)
class Side:
    """One of those asked, as far as the viewer may know."""

    persona_id: int | None
    seat_id: int | None
    who: str
    test: str
    rolls: list[Card]
    """Void ones too."""
    verdict: Verdict | None
    blind_receipt: Entry | None
    obstacle: str = ""
    """Why they could not simply roll it, when it was called."""
    is_barred: bool = False


@dataclass(frozen=True)
class Standing:
    sides: list[Side]
    summary: str


def standing_of(call: Card, seat: Seat) -> Standing:
    """Worked out from the card as this seat sees it, so it cannot tell what the seat may not know."""
    opposed = call.entry.data["opposed"]
    sides = [_side(call, asked, seat) for asked in call.entry.data["asked"]]
    sides = [side for side in sides if opposed or side.persona_id]
    return Standing(sides, _winner(*sides) if opposed else _tally(sides))


def _side(call: Card, asked: dict[str, Any], seat: Seat) -> Side:
    own = [child for child in call.children if child.entry.data.get("persona") == asked["persona"]]
    rolls = [child for child in own if child.entry.is_roll]
    if asked["hidden"] and not seat.is_guide and not rolls:
        return Side(None, None, UNSEEN, "", [], None, None)
    standing = [roll for roll in rolls if not roll.is_void]
    verdict = table_hooks(seat.campaign.game).verdict(standing[-1]) if standing else None
    receipt = next((child.entry for child in own if child.entry.kind == "blind" and not child.is_void), None)
    return Side(
        asked["persona"],
        asked["seat"],
        asked["who"],
        asked["test"],
        rolls,
        verdict,
        receipt,
        asked["obstacle"],
        asked.get("barred", False),  # Older calls do not say.
    )


def _tally(sides: list[Side]) -> str:
    verdicts = [side.verdict for side in sides if side.verdict]
    if not verdicts:
        return ""
    succeeded = sum(verdict.succeeded for verdict in verdicts)
    so_far = f"{succeeded} of {len(verdicts)} succeeded"
    return so_far if all(side.verdict or side.obstacle for side in sides) else f"{so_far} so far"


def _winner(one: Side, other: Side) -> str:
    if not (one.verdict and other.verdict):
        return ""
    if one.verdict.standing == other.verdict.standing:
        return "A tie"
    return f"{(one if one.verdict.standing > other.verdict.standing else other).who} wins"
