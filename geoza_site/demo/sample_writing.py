"""What a sample campaign remembers, whichever game it plays."""

from datetime import timedelta

from django.utils import timezone

from campaigns import scheduling
from campaigns.acts import fresh_key
from campaigns.models import Campaign, Note, Seat
from history import recaps
from history.recap_drafts import first_draft
from journal import notes
from journal.notes import Writing
from toolkit.text import digest_of

PURSE = """Anyone at the table can edit this.

| What | Who has it | Silver |
|---|---|--:|
| Our advance | The common purse | 40 |
| Rope, lamps and oil | Shared out | −6 |
| **Left** | | **34** |"""
LETTER = """> Turn back. What you were told is *half* of it, and the kinder half.
>
> If you must go on, trust nobody who knows your name before you give it.

It is unsigned, and the ink has run."""


def remember(guide: Seat, players: list[Seat]) -> None:
    for session in Campaign.objects.get(pk=guide.campaign_id).sessions.exclude(ended_at=None):
        recaps.write(guide, fresh_key(), session.number, first_draft(session), digest_of(""), publish=True)
    evening = (timezone.now() + timedelta(days=7)).replace(hour=19, minute=0, second=0, microsecond=0)
    scheduling.plan(guide, fresh_key(), evening, 4, "What the letter meant", "The usual kitchen table")
    for player in players[1:3]:
        scheduling.reply(player, fresh_key(), True, evening)
    readers = Note.Readers
    for author, writing in (
        (players[1], Writing("The party's purse", PURSE, readers.SHARED)),
        (players[0], Writing("My suspicions", "We were hired *too* quickly.", readers.PRIVATE)),
        (guide, Writing("A water-stained letter", LETTER, readers.GUIDES, is_handout=True)),
    ):
        notes.add(author, fresh_key(), writing)
