"""What is posted. It is stored with its act, and sent once that is committed."""

from collections.abc import Iterable
from datetime import timedelta
from functools import partial

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from toolkit import jobs

from ..models import Audience, Campaign, DiscordPost, Entry, Webhook
from .client import messages_in, plain

RECAP = "recap"
"""The kind of entry that tells of a published recap."""
STALE = timedelta(days=1)


def queue_rolls(campaign: Campaign, entries: Iterable[Entry]) -> None:
    if campaign.posts_to_discord and (
        news := [(each, plain(each.text)) for each in entries if _is_news(each)]
    ):
        _queue(campaign, news, posts_rolls=True)


def _is_news(entry: Entry) -> bool:
    """An open roll, a revealed one, or what changes one: the channel must not keep a wrong result."""
    if entry.audience != Audience.TABLE or not entry.on_table or entry.kind == "reveal":
        return False
    changes_a_roll = bool(entry.amends and (entry.amends.is_roll or entry.amends.amends_id))
    return entry.is_roll or changes_a_roll or entry.kind == "revealed"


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


def drop_unwanted(webhook: Webhook) -> None:
    """Asked just before sending: a post may have waited while what it tells of was taken back."""
    is_recap, is_fresh = Q(entry__kind=RECAP), Q(queued_at__gte=timezone.now() - STALE)
    wanted = webhook.waiting.filter(
        # An amendment shows only where the card that holds it does.
        *(
            Q((path, None)) | Q((f"{path}__audience", Audience.TABLE))
            for path in ("entry", "entry__amends", "entry__root")
        ),
        (Q(entry=None) & is_fresh)
        | (is_recap & Q(webhook__posts_recaps=True))
        | (~is_recap & is_fresh & Q(webhook__posts_rolls=True)),
    )
    webhook.waiting.exclude(pk__in=wanted).delete()


def send_soon(campaign: Campaign) -> None:
    # Acts import this module, and delivery reports a failure by an act.
    from .delivery import deliver

    transaction.on_commit(partial(jobs.start, deliver, campaign.pk), robust=True)
