"""The kinds of entry about the campaign itself. `entry_kinds.py` says how one is declared."""

from .entry_kinds import Data, EntryData, NoteId, SeatId, Shown
from .models import Audience

CORRECTION = "correction"
"""Each game declares its own. Its fields take the place of those of the roll that it amends."""


class SeatChange(EntryData, kind="seats", audience=Audience.TABLE):
    """Someone came, left or took another role, or the campaign was renamed, archived or deleted."""


class InviteChange(EntryData, kind="invite", audience=Audience.TABLE, on_table=False):
    """A link was replaced."""


class ScheduleChange(EntryData, kind="schedule", audience=Audience.TABLE, on_table=False):
    """A session was planned, answered or edited."""


class CampaignImport(EntryData, kind="import", audience=Audience.TABLE, on_table=False):
    """All earlier entries came from a file."""


class WebhookChange(EntryData, kind="webhook", audience=Audience.GUIDES, on_table=False):
    """It never holds the address."""


class DiscordFailure(EntryData, kind="discord", audience=Audience.GUIDES):
    template = "campaigns/cards/discord.html"


class NoteEdit(EntryData, kind="journal", audience=Audience.OWNER, on_table=False):
    """It holds none of the note's words, because a note's readers can change and an entry's cannot."""

    note: NoteId | None = None
    """None for many pages at once, or a picture."""


class SeenBy(Data):
    audience: Audience
    seat: SeatId


class Void(EntryData, kind="void", audience=Audience.TABLE):
    """The entry that it amends counts for nothing."""

    filter_label = "Voided or undone"
    label: Shown
    was_seen_by: SeenBy | None = None
    """If that entry was also taken out of their sight."""
