"""Taking an evening's pencil marks into the ledger.

Marks count what happened on paper, and are added to today's balances, so later play is never overwritten.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from campaigns.acts import Turn, act
from campaigns.cards import assemble, entries_on
from campaigns.formats import day
from campaigns.games import Game
from campaigns.models import Entry
from campaigns.refusals import NotAllowed, Refusal
from personas import ledger
from personas.access import playing_persona
from personas.models import Persona
from personas.printing.stamps import Stamp


@dataclass(frozen=True)
class Mark:
    name: str
    label: str
    is_tick: bool = False
    for_guides: bool = False
    """What only a guide can do at the table, only a guide can bring back from paper."""


@dataclass(frozen=True)
class Pencil:
    """What `rolls/<game>/pencil.py` provides, as `PENCIL`."""

    marks: tuple[Mark, ...]
    changes: Callable[[Persona, Mapping[str, int], Mapping[str, int]], dict[str, int]]
    """The ledger changes for these marks, on a sheet printed with these balances. It may refuse."""
    warning: Callable[[Persona, Mapping[str, int], Mapping[str, int]], str] = lambda *_: ""
    """What the table should know of these marks and those changes, before they are made."""


def pencil_of(game: Game) -> Pencil:
    pencil: Pencil = game.module("rolls", "pencil").PENCIL
    return pencil


def already_taken(persona: Persona, stamp: Stamp) -> list[Entry]:
    """The marks that have come from this printout, and have not been undone."""
    lines = stamp.lines_since(persona).filter(entry__kind="pencil", entry__data__printout=str(stamp))
    cards = assemble(entries_on(lines.values_list("entry", flat=True)))
    return [card.entry for card in cards if not card.is_void]


@act
def take_marks(turn: Turn, persona_id: int, stamp: Stamp, counts: Mapping[str, int], after: int) -> None:
    """`after` is how many earlier sets of marks from this printout the person has owned up to."""
    persona, pencil = playing_persona(turn.seat, persona_id), pencil_of(turn.campaign.game)
    made = [mark for mark in pencil.marks if counts[mark.name]]
    if not made:
        raise Refusal("Enter at least one mark.")
    if not turn.seat.is_guide and any(mark.for_guides for mark in made):
        raise NotAllowed(f"Only the {turn.campaign.game.guide} can enter that.")
    if after != len(already_taken(persona, stamp)):
        raise Refusal(
            "Marks from this printout are already in the ledger, so nothing was added."
            " Reload to see them. If yours are further marks, tick the box that says so."
        )
    changes = pencil.changes(persona, counts, stamp.points_of(persona))
    told = "; ".join(mark.label if mark.is_tick else f"{mark.label}: {counts[mark.name]}" for mark in made)
    opening = f"{turn.seat} entered pencil marks from {persona}'s sheet of {day(stamp.day)}."
    warning = pencil.warning(persona, counts, changes)
    text = " ".join(filter(None, (opening, warning, f"{told}.")))
    ledger.record(turn, persona, "pencil", text, {"printout": str(stamp), "warning": warning}, points=changes)
    turn.redraw = True
