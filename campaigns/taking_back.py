"""Taking an entry out of the table's sight."""

from collections.abc import Iterable

from .acts import Acting
from .models import Audience, Entry


def narrow(acting: Acting, entries: Iterable[Entry], audience: Audience, owner_id: int) -> None:
    for entry in (narrowed := list(entries)):
        entry.audience, entry.owner_id = audience, owner_id
    Entry.objects.bulk_update(narrowed, ["audience", "owner"])
    acting.redraw = True


def take_back(acting: Acting, entry: Entry, text: str, label: str = "Taken back") -> Entry:
    """Void it, and leave its words with whoever wrote them. `text` must not repeat those."""
    was = {"audience": entry.audience, "seat": entry.owner_id}
    narrow(acting, [entry], Audience.AUTHOR, entry.actor_id)
    return acting.log("void", text, {"label": label, "was_seen_by": was}, amends=entry)
