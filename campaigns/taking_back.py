"""Taking an entry out of the table's sight."""

from collections.abc import Iterable

from .acts import Turn
from .models import Audience, Entry


def narrow(turn: Turn, entries: Iterable[Entry], audience: Audience, owner_id: int) -> None:
    for entry in (narrowed := list(entries)):
        entry.audience, entry.owner_id = audience, owner_id
    Entry.objects.bulk_update(narrowed, ["audience", "owner"])
    turn.redraw = True


def take_back(turn: Turn, entry: Entry, text: str, label: str = "Taken back") -> Entry:
    """Void it, and leave its words with whoever wrote them. `text` must not repeat those."""
    was = {"audience": entry.audience, "seat": entry.owner_id}
    narrow(turn, [entry], Audience.AUTHOR, entry.actor_id)
    return turn.log("void", text, {"label": label, "was_seen_by": was}, amends=entry)
