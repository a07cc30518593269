"""Recording what happens to a persona, and the points that it moves."""

from collections.abc import Mapping
from typing import Any

from campaigns.acts import Turn
from campaigns.feed import Panel
from campaigns.models import Audience, Entry

from .models import LedgerLine, Persona


def post(turn: Turn, entry: Entry, persona: Persona, changes: Mapping[str, int]) -> None:
    """Append a line. Whether the persona can afford it is the caller's check."""
    moved = {kind: persona.points.get(kind, 0) + amount for kind, amount in changes.items()}
    persona.points = persona.points | moved
    turn.store(LedgerLine(persona=persona, entry=entry, changes=dict(changes), balances=persona.points))
    if changes:
        turn.panels.append(Panel(turn.campaign.game.template("points"), {"persona": persona}, persona.is_npc))


def record(
    turn: Turn,
    persona: Persona,
    kind: str,
    text: str,
    data: dict[str, Any] | None = None,
    *,
    points: Mapping[str, int] | None = None,
    audience: str | None = None,
    amends: Entry | None = None,
    on_table: bool = True,
) -> Entry:
    """Log an event of one persona's, and put it in their history.

    An NPC's events are for the guides unless `audience` says otherwise, and a hidden NPC's always are.
    """
    if persona.hidden or (persona.is_npc and not audience and not amends):
        audience = Audience.GUIDES
    data = {"persona": persona.pk, **(data or {})}
    entry = turn.log(
        kind, text, data, owner_id=persona.seat_id, audience=audience, amends=amends, on_table=on_table
    )
    post(turn, entry, persona, points or {})
    return entry
