"""The card that shows a note to the table, and taking it back."""

from typing import Annotated

from django.shortcuts import get_object_or_404
from pydantic import Field

from campaigns.acts import Act
from campaigns.cards import Card, assemble, entries_on
from campaigns.entry_kinds import Data, NoteId, Shown, Typed
from campaigns.models import Audience, Note, Seat
from campaigns.undoable_entries import SelfReversing, take_back
from toolkit.refusals import NotAllowed, Refusal


class EarlierReaders(Data):
    readers: Note.Readers
    is_handout: bool


class Handout(SelfReversing, kind="handout", audience=Audience.TABLE):
    template, filter_label, is_in_recaps = "journal/cards/handout.html", "Handouts", True
    undoing = "It leaves the table, and the note has the readers that it had before."
    note: NoteId
    title: Typed
    picture: Annotated[str, Field(pattern="^[0-9a-f]*$")]
    who: Shown
    before: EarlierReaders | None = None
    """Release 0.2.0 did not keep it."""

    def require_undoable(self, card: Card, seat: Seat) -> None:
        if not seen_note(seat, self.note).is_kept_by(seat):
            raise NotAllowed(f"That handout is now for the {seat.campaign.game.guide} to take back.")
        if not self.before:
            raise Refusal(
                "It is not known who could read that note before. Change its readers in the journal."
            )

    def reverse(self, act: Act, card: Card) -> None:
        """A note that the card shared goes back to its earlier readers."""
        if self.before and self.before.readers != Note.Readers.SHARED:
            Note.objects.filter(pk=self.note).update(**dict(self.before))
            take_handouts_back(act, self.note)
        else:
            take_back(act, card.entry, f"{act.seat} took a handout back.")


def seen_note(seat: Seat, note_id: int) -> Note:
    return get_object_or_404(Note.objects.visible_to(seat), pk=note_id)


def take_handouts_back(act: Act, note_id: int) -> None:
    """The cards that showed the note hold its title."""
    handouts = act.campaign.entries.filter(kind=Handout.kind, data__note=note_id)
    for shown in assemble(entries_on(handouts.values_list("pk", flat=True))):
        if not shown.is_void:
            take_back(act, shown.entry, f"{act.seat} took a handout back.")
