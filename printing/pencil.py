"""Taking an evening's pencil marks into the ledger.

Marks count what happened on paper, and are added to today's balances, so later play is never overwritten.
"""

from campaigns.acts import Act, act
from campaigns.cards import assemble, entries_on
from campaigns.models import Entry
from personas import ledger
from personas.access import playing_persona
from personas.entries import PencilMarks
from personas.ledger_effects import Line
from personas.models import Persona
from toolkit.refusals import NotAllowed, Refusal
from toolkit.text import day

from .hooks import Counts, paper_hooks
from .sheet_qr_codes import Stamp


def already_taken(persona: Persona, stamp: Stamp) -> list[Entry]:
    """The marks that have come in since this was printed, and stand. They may well be this printout's."""
    lines = stamp.lines_since(persona).filter(entry__kind=PencilMarks.kind)
    cards = assemble(entries_on(lines.values_list("entry", flat=True)))
    return [card.entry for card in cards if not card.is_void]


def last_stamp(persona: Persona) -> Stamp | None:
    """Of the printout whose marks were entered last."""
    entered = persona.ledger.filter(entry__kind=PencilMarks.kind).order_by("-pk")
    printout = entered.values_list("entry__data__printout", flat=True).first()
    return Stamp.read(printout) if printout else None


@act
def take_marks(act: Act, persona_id: int, stamp: Stamp, counts: Counts, after: int) -> None:
    """`after` is how many earlier sets of marks the person has owned up to."""
    persona, pencil = playing_persona(act.seat, persona_id), paper_hooks(act.campaign.game)
    made, taken = [mark for mark in pencil.marks if counts[mark.name]], already_taken(persona, stamp)
    if not made:
        raise Refusal("Enter at least one mark.")
    if (for_guides := any(mark.for_guides for mark in made)) and not act.seat.is_guide:
        raise NotAllowed(f"Only the {act.campaign.game.guide} can enter that.")
    if after != len(taken):
        raise Refusal(
            "Marks that may be these are already in the ledger, so nothing was added."
            " Reload to see them. If yours are further marks, tick the box that says so."
        )
    place, before = _place_of(persona, stamp, taken)
    effect = pencil.effect(persona, counts, stamp.points_of(persona), before).but(at=place)
    left = ledger.foreseen(persona, Line(act.campaign.revision + 1, effect, is_secret=False)).true
    warning = pencil.check(persona, counts, left)
    told = "; ".join(mark.label if mark.is_tick else f"{mark.label}: {counts[mark.name]}" for mark in made)
    opening = f"{act.seat} entered pencil marks from {persona}'s sheet of {day(stamp.day)}."
    text = " ".join(filter(None, (opening, warning, f"{told}.")))
    data = PencilMarks(printout=str(stamp), warning=warning, for_guides=for_guides, marks=told)
    ledger.record(act, persona, data, text, points=effect)
    act.redraw = True


def _place_of(persona: Persona, stamp: Stamp, taken: list[Entry]) -> tuple[int | None, Counts]:
    """One printout's marks count together, whoever enters theirs first: at this entry, on these balances."""
    first = next((entry for entry in taken if entry.read(PencilMarks).printout == str(stamp)), None)
    if not first:
        return None, persona.points
    place = ledger.effect_of(first.ledger_lines.get()).at or first.number
    return place, Stamp(stamp.day, place - 1).points_of(persona)
