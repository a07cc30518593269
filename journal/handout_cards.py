"""The card that shows a page to the table, and taking it back."""

from collections.abc import Collection
from copy import copy
from typing import Annotated

from pydantic import Field

from campaigns.acts import Act
from campaigns.cards import Card, assemble, entries_on
from campaigns.entry_kinds import Data, NoteId, Shown, Typed
from campaigns.models import Audience, Seat
from campaigns.models.journal import Readers
from campaigns.undoable_entries import SelfReversing, take_back
from toolkit.refusals import NotAllowed, Refusal

from .reading import seen_note
from .rights import require_readers
from .saving import Save, store


class EarlierReaders(Data):
    readers: Readers
    is_handout: bool


class Handout(SelfReversing, kind="handout", audience=Audience.TABLE):
    template, filter_label, is_in_recaps = "journal/cards/handout.html", "Handouts", True
    undoing = "It leaves the table, and the page has the readers that it had before."
    note: NoteId
    title: Typed
    picture: Annotated[str, Field(pattern="^[0-9a-f]*$")]
    who: Shown
    before: EarlierReaders | None = None
    """Release 0.2.0 did not keep it."""

    def require_undoable(self, card: Card, seat: Seat) -> None:
        note = seen_note(seat, self.note)
        if not note.is_kept_by(seat):
            raise NotAllowed(f"That handout is now for the {seat.campaign.game.guide} to take back.")
        if not self.before:
            raise Refusal(
                "It is not known who could read that page before. Change its readers in the journal."
            )
        require_readers(note, seat, self.before.readers)

    def reverse(self, act: Act, card: Card) -> None:
        """A page that the card shared goes back to its earlier readers."""
        if self.before and self.before.readers != Readers.SHARED:
            note = copy(stored := seen_note(act.seat, self.note))
            note.readers, note.is_handout = self.before.readers, self.before.is_handout
            store(act.seat, [Save(note, stored)])
            take_handouts_back(act, [self.note])
        else:
            take_back(act, card.entry, f"{act.seat} took a handout back.")


def take_handouts_back(act: Act, note_ids: Collection[int]) -> None:
    """The cards that showed these pages hold their titles."""
    handouts = act.campaign.entries.filter(kind=Handout.kind).values_list("pk", "data__note")
    for shown in assemble(entries_on(pk for pk, note_id in handouts if note_id in note_ids)):
        if not shown.is_void:
            take_back(act, shown.entry, f"{act.seat} took a handout back.")
