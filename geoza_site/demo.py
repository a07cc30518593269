"""The sample campaigns, one for each game, made by the same acts as real play."""

from datetime import timedelta
from itertools import count

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.http import require_POST

from campaigns import scheduling
from campaigns.access import user_of
from campaigns.acts import fresh_key, writing
from campaigns.founding import found_campaign
from campaigns.models import Campaign, Note, Seat, User
from campaigns.responses import go_to
from campaigns.seating import take_seat
from games.game import INSTALLED
from history import recaps
from history.recap_drafts import first_draft
from journal import notes
from journal.notes import Writing
from toolkit.refusals import NotAllowed
from toolkit.text import digest_of, folded

GUIDE = "Sample Guide"
PLAYERS = ("Sample Ana", "Sample Ben", "Sample Cleo", "Sample Dev")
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


def add_sample_campaigns() -> list[Campaign]:
    """Adds those that are missing. Returns them all, in the order of the games."""
    campaigns = []
    with writing():
        for game in INSTALLED:
            campaign = Campaign.objects.filter(is_sample=True, game_key=game.key).first()
            if not campaign:
                guide = found_campaign(_sample_user(GUIDE), game.demo_title, game, is_sample=True)
                campaign = guide.campaign
                players = [take_seat(campaign, _sample_user(name)) for name in PLAYERS]
                game.play_demo(guide, players)
                _write_between_sessions(guide, players)
            campaigns.append(campaign)
    return campaigns


def _sample_user(name: str) -> User:
    """Never a real person's account, even if one has taken the name."""
    for suffix in count(1):
        candidate = name if suffix == 1 else f"{name} {suffix}"
        user = User.objects.filter(folded_name=folded(candidate)).first()
        if not user or user.is_sample:
            break
    return user or User.objects.create_user(candidate, is_sample=True)


def _write_between_sessions(guide: Seat, players: list[Seat]) -> None:
    for session in Campaign.objects.get(pk=guide.campaign_id).sessions.exclude(ended_at=None):
        recaps.write(guide, fresh_key(), session.number, first_draft(session), digest_of(""), publish=True)
    evening = (timezone.now() + timedelta(days=7)).replace(hour=19, minute=0, second=0, microsecond=0)
    scheduling.plan(guide, fresh_key(), evening, 4, "What the letter meant", "The usual kitchen table")
    for player in players[1:3]:
        scheduling.reply(player, fresh_key(), True, evening)
    readers = Note.Readers
    for author, note in (
        (players[1], Writing("The party's purse", PURSE, readers.SHARED)),
        (players[0], Writing("My suspicions", "We were hired *too* quickly.", readers.PRIVATE)),
        (guide, Writing("A water-stained letter", LETTER, readers.GUIDES, is_handout=True)),
    ):
        notes.add(author, fresh_key(), note)


@require_POST
def add_demo(request: HttpRequest) -> HttpResponse:
    owner = user_of(request)
    # Stricter than `may_found`: the site has one demo, and whoever adds it reads all that is hidden there.
    if not owner.is_owner:
        raise NotAllowed("Only the site's owner can add the sample campaigns.")
    with writing():
        # A second tap waits here, and then finds them.
        User.objects.select_for_update().get(pk=owner.pk)
        campaigns = add_sample_campaigns()
    for campaign in campaigns:
        take_seat(campaign, owner, Seat.Role.GUIDE)
    return go_to(request, campaigns[0].url("table"))
