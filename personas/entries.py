"""The kinds of entry about personas and the library. `campaigns/entry_kinds.py` says how one is declared."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from campaigns.cards import Card
from campaigns.entry_kinds import EntryData, Number, PersonaId, Shown
from campaigns.models import Audience, Entry, Seat
from campaigns.undoable_entries import Undoable


class OfPersona(EntryData):
    persona: PersonaId | None = None
    """`ledger.record` and `log_roll` fill it in."""


def persona_id_in(entry: Entry) -> int:
    """0 if it is no one persona's."""
    return entry.read(OfPersona).persona or 0


class Change(NamedTuple):
    label: Shown
    before: Shown
    after: Shown


class WithChanges(EntryData):
    template = "personas/cards/changes.html"
    changes: list[Change]


class SheetChange(OfPersona, WithChanges, kind="sheet", audience=Audience.TABLE):
    template, filter_label, is_in_recaps = WithChanges.template, "Advances and sheet changes", True
    renames: bool = False


class HouseRulesChange(WithChanges, kind="house_rules", audience=Audience.TABLE):
    """No sheet changes with them until its difference is accepted."""


class LibraryChange(EntryData, kind="library", audience=Audience.TABLE, on_table=False):
    """It may name hidden items."""


class Begun(OfPersona, kind="begun", audience=Audience.TABLE, on_table=False):
    """The first line of a ledger."""


class SheetImport(OfPersona, kind="imported", audience=Audience.TABLE):
    """In place of that, for a sheet from a file or a copy of one."""


class StatusChange(OfPersona, kind="status", audience=Audience.TABLE):
    """It was finished, approved, sent back, handed over, retired, hidden or shown."""

    hidden: bool | None = None
    """For the last two."""


class PortraitChange(OfPersona, kind="portrait", audience=Audience.TABLE, on_table=False):
    """The picture itself is not kept."""


class TextEdit(NamedTuple):
    at: Number
    """Where `added` starts in the newer text."""
    removed: str
    added: str


class NoteSave(OfPersona, kind="sheet_note", audience=Audience.TABLE, on_table=False):
    """It holds only what changed, so the log grows no faster than what is typed."""

    field: Literal["gear", "notes", "private_notes"]
    edits: list[TextEdit]


class Lapse(OfPersona, kind="lapse", audience=Audience.TABLE):
    """Points held above their pool went with the end of a session."""


class PencilMarks(OfPersona, Undoable, kind="pencil", audience=Audience.TABLE):
    undoing = "The marks leave the ledger."
    printout: Annotated[str, Field(pattern="^[0-9]{8}-[0-9]{1,9}$")]
    warning: str
    for_guides: bool = False
    marks: str = ""
    """As a recap lists them. Up to release 0.3.0, only the entry's text had them."""

    def require_undoable(self, card: Card, seat: Seat) -> None:
        if card.entry.actor_id != seat.pk or self.for_guides:
            seat.require_guide()
