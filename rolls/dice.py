"""Getting d10s onto the table: thrown here, or read from real ones. Faces run from 0 to 9."""

import re
import secrets
from typing import Any

from campaigns.acts import Turn
from campaigns.formats import counted
from campaigns.models import Entry
from campaigns.refusals import Refusal
from personas.building import settle_advances
from personas.models import Persona

from .models import Roll


def faces_for(pool: int, entered: str | None = None) -> list[int]:
    """`entered` is what a player keyed in from physical dice."""
    if entered is None:
        return [secrets.randbelow(10) for _ in range(pool)]
    faces = re.findall(r"[^\s,;]+", entered)
    for face in faces:
        if not re.fullmatch("[0-9]", face):
            raise Refusal(
                f"“{face}” is not a face. Enter 0 to 9 for each die, with spaces between. A 10 is a 0."
            )
    if len(faces) != pool:
        raise Refusal(f"This roll takes {counted(pool, 'die', 'dice')}, and you entered {len(faces)}.")
    return [int(face) for face in faces]


def log_roll(turn: Turn, persona: Persona, kind: str, text: str, data: dict[str, Any]) -> Entry:
    """Every roll of every game is logged through here."""
    by_another = "" if persona.seat_id == turn.seat.pk else str(turn.seat)
    who = {"persona": persona.pk, "who": persona.name, "rolled_by": by_another}
    entry = turn.log(kind, text, who | data, owner_id=persona.seat_id)
    Roll.objects.create(entry=entry, persona=persona)
    settle_advances(persona)
    return entry
