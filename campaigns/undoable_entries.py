"""Which entries can be undone, and taking one out of the table's sight."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import ClassVar

from .acts import Act
from .cards import Card
from .entries import SeenBy, Void
from .entry_kinds import EntryData
from .models import Audience, Entry, Seat


class Undoable(EntryData):
    """A kind that rolls no dice, and that whoever made it can take back. Undo voids it in the ledger too."""

    undoing: ClassVar[str]
    """What that does, as the dialog says beforehand."""
    only_guides_undo: ClassVar[bool] = False
    text_is_typed: ClassVar[bool] = False

    @property
    def has_words(self) -> bool:
        """Whether it holds typed words, which then leave everyone else's log."""
        return self.text_is_typed

    def require_undoable(self, card: Card, seat: Seat) -> None:
        """Refuses if later acts have made it impossible."""


class SelfReversing(Undoable):
    """One for which a void is not enough."""

    @abstractmethod
    def reverse(self, act: Act, card: Card) -> None: ...


def narrow(act: Act, entries: Iterable[Entry], audience: Audience, owner_id: int) -> None:
    for entry in (narrowed := list(entries)):
        entry.audience, entry.owner_id = audience, owner_id
    Entry.objects.bulk_update(narrowed, ["audience", "owner"])
    act.redraw = True


def take_back(
    act: Act, entry: Entry, text: str, label: str = "Taken back", keeper: Seat | None = None
) -> Entry:
    """Void it, and leave its words with whoever wrote them, or a `keeper`. `text` must not repeat those."""
    was = SeenBy(audience=Audience(entry.audience), seat=entry.owner_id)
    narrow(act, [entry], Audience.AUTHOR, keeper.pk if keeper else entry.actor_id)
    return act.log(Void(label=label, was_seen_by=was), text, amends=entry)
