"""The kinds of entry that every game's table has. `campaigns/entry_kinds.py` says how one is declared."""

from collections.abc import Iterable
from enum import IntEnum
from typing import Annotated, Self

from pydantic import Field, model_validator

from campaigns.entry_kinds import Data, EntryData, Number, PersonaId, SeatId, Shown, Typed
from campaigns.models import Audience, Entry
from campaigns.undoable_entries import Undoable
from personas.entries import OfPersona

CHAPTER = "rolls/cards/chapter.html"


class Secrecy(IntEnum):
    OPEN = 0
    PRIVATE = 1
    """The roller and the guides see it."""
    BLIND = 2
    """Only the guides see it."""


class RollData(OfPersona):
    """The base of every game's rolls. `log_roll` fills in who rolled and how, and narrows the audience."""

    test: Shown
    """The name of what was rolled."""
    choice: str = ""
    """The game's own text for that, if it can be rolled again."""
    difficulty: Number | None = None
    who: Shown = ""
    rolled_by: Shown = ""
    physical: bool = False
    secrecy: Secrecy = Secrecy.OPEN

    def skills(self) -> Iterable[str]:
        return [self.test] if self.persona else ()

    def discord_words(self, entry: Entry) -> str:
        return entry.text


class BlindReceipt(OfPersona, kind="blind", audience=Audience.OWNER):
    """It stands in for a blind roll on the roller's page."""

    who: str


class Asked(Data):
    persona: PersonaId
    who: str
    hidden: bool
    choice: str
    test: str
    obstacle: str
    """Why they could not simply roll it, when it was called."""
    # Only release 0.2.0 wrote these two, and `Call.seats`.
    seat: SeatId | None = None
    barred: bool = False


class Call(Undoable, kind="call", audience=Audience.TABLE):
    """A called or opposed test. Each answer is a roll that amends it."""

    template, filter_label, only_guides_undo = "rolls/cards/call.html", "Called tests", True
    undoing = "Nobody is asked any longer. Dice that were rolled for it stand."
    asked: Annotated[list[Asked], Field(min_length=1)]
    difficulty: Number
    secrecy: Secrecy
    opposed: bool
    seats: list[SeatId] = []

    def search_words(self) -> list[str]:
        return [words for side in self.asked if not side.hidden for words in (side.who, side.test)]

    def skills(self) -> Iterable[str]:
        return (side.test for side in self.asked if not side.hidden)

    @model_validator(mode="after")
    def _has_two_sides_if_opposed(self) -> Self:
        if self.opposed and len(self.asked) != 2:
            raise ValueError("an opposed test needs two sides")
        return self


class TableNote(Undoable, kind="note", audience=Audience.TABLE):
    template, filter_label, is_in_recaps = "rolls/cards/note.html", "Notes", True
    undoing = "It leaves everyone's log but yours."
    text_is_typed = True
    who: Shown
    by_guide: bool = False


class Award(Undoable, kind="award", audience=Audience.TABLE):
    filter_label, is_in_recaps = "Awards", True
    undoing, only_guides_undo = "The points go back.", True
    without_words: str = ""
    """If it has a reason, its text without that."""
    reason: Typed = ""

    @property
    def has_words(self) -> bool:
        return bool(self.without_words)


class AwardUndone(EntryData, kind="undone", audience=Audience.TABLE):
    """An award's reason was taken back with it, and balances must not move with no line to say why."""


class SessionChange(EntryData, kind="session", audience=Audience.TABLE):
    template = CHAPTER


class DifficultyChange(EntryData, kind="difficulty", audience=Audience.TABLE, on_table=False):
    """The status bar shows it, and each roll's card keeps its own."""


class FightChange(EntryData, kind="fight", audience=Audience.TABLE):
    template, is_in_recaps = CHAPTER, True
    ends: bool = False


class RoundEnd(EntryData, kind="round", audience=Audience.TABLE):
    template = CHAPTER
    personas: list[PersonaId] = []
    """Those who had had their turn."""


class FighterChange(EntryData, kind="fighter", audience=Audience.TABLE):
    """One for each fighter, so that a hidden one is never named beside the others."""
