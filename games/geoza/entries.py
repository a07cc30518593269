"""Geoza's kinds of entry. `campaigns/entry_kinds.py` says how one is declared."""

from typing import Annotated, Literal

from pydantic import Field

from campaigns.cards import Card, whole_card
from campaigns.entries import CORRECTION
from campaigns.entry_kinds import EntryData, Number, Shown
from campaigns.models import Audience, Seat
from campaigns.undoable_entries import Undoable
from personas.entries import Lapse, OfPersona
from rolls.entries import RollData
from rulebook.geoza import Degree
from toolkit.refusals import Refusal

Face = Annotated[int, Field(ge=0, le=9)]
DiePart = Literal["kept", "unused", "raises", "lowers", "cancelled"]


class Outcome(EntryData):
    """What follows from a test's Difficulty."""

    difficulty: Number
    difficulty_name: str
    margin: Number
    degree: Degree
    """Before any Myth spend."""


class SkillTest(Outcome, RollData, kind="test", audience=Audience.TABLE, game="geoza"):
    template = "games/geoza/cards/test.html"
    difficulty: Number
    skill: Number | None
    rolls_on: Shown
    specialization: Shown
    bonus: Number
    no_die: Number
    dice: Annotated[list[tuple[Face, DiePart]], Field(min_length=1)]
    kept: Face | None
    total: Number
    shift: Number

    @property
    def faces(self) -> list[int]:
        return [face for face, _ in self.dice]


class Correction(Outcome, kind=CORRECTION, audience=Audience.TABLE, game="geoza"):
    filter_label = "Corrected"
    refund: Number
    """Myth Points that would now pass Mythic Success."""


class Spend(OfPersona, Undoable, kind="spend", audience=Audience.TABLE, game="geoza"):
    filter_label, is_in_recaps, always_amends = "Myth spends", True, True
    undoing = "The Myth Points come back, and the degree falls."
    points: Annotated[int, Field(ge=1, le=99)]

    def require_undoable(self, card: Card, seat: Seat) -> None:
        """A correction may have given some of it back already."""
        assert card.entry.amends
        corrections = whole_card(card.entry.amends).corrections
        if any(each.number > card.entry.number and each.read(Correction).refund for each in corrections):
            raise Refusal(f"The {seat.campaign.game.guide} has changed that roll since.")


class Story(Undoable, kind="story", audience=Audience.TABLE, game="geoza"):
    """Its text is one line on what fate did. A later one replaces it on the card."""

    undoing, text_is_typed = "This line of story leaves the card.", True


class MythPurchase(OfPersona, Undoable, kind="purchase", audience=Audience.TABLE, game="geoza"):
    filter_label, undoing = "Myth bought", "The Myth Point goes, and the XP comes back."


class MythLapse(Lapse, kind=Lapse.kind, audience=Audience.TABLE, game="geoza"):
    filter_label = "Lapsed points"
