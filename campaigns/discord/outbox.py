"""What is posted. It is stored with its act, and sent once that is committed."""

from collections.abc import Iterable

from django.conf import settings

from toolkit.obsidian_syntax import without_local_links

from ..acts import Act
from ..entry_kinds import data_of
from ..models import Audience, Campaign, DiscordPost, Entry, Webhook
from .client import messages_in, plain
from .delivery import RECAP, send_soon


def queue_rolls(act: Act) -> None:
    if act.campaign.posts_to_discord:
        told = (entry for entry in act.entries if entry.on_table and entry.audience == Audience.TABLE)
        words = ((entry, data_of(entry, act.campaign.game).discord_words(entry)) for entry in told)
        if news := [(entry, plain(without_local_links(text))) for entry, text in words if text]:
            _queue(act.campaign, news, posts_rolls=True)


def queue_greeting(campaign: Campaign) -> None:
    _queue(campaign, [(None, f"**{plain(campaign.name)}** posts here from Geoza Table.")])


def queue_recap(campaign: Campaign, published: Entry, markdown: str) -> None:
    """Unlike a roll, it is kept even while posting has stopped."""
    _queue(campaign, [(published, markdown)], posts_recaps=True)


def recall_recap(campaign: Campaign, session_number: int) -> Entry | None:
    """Drops what is not yet sent of it. If there was any, returns the entry that it told of."""
    waiting = DiscordPost.objects.filter(
        webhook=campaign.pk, entry__kind=RECAP, entry__data__session=session_number
    )
    if not (first := waiting.select_related("entry").first()):
        return None
    waiting.delete()
    return first.entry


def _queue(campaign: Campaign, texts: Iterable[tuple[Entry | None, str]], **wanted: bool) -> None:
    """`wanted` names the webhook's setting that these texts depend on."""
    if settings.DISCORD_URL and Webhook.objects.filter(campaign=campaign, **wanted).exists():
        DiscordPost.objects.bulk_create(
            DiscordPost(webhook_id=campaign.pk, entry=entry, text=text)
            for entry, markdown in texts
            for text in messages_in(markdown)
        )
        send_soon(campaign)
