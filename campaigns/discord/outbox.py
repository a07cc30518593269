"""What is posted. It is stored with its act, and sent once that is committed."""

from collections.abc import Iterable
from functools import partial

from django.conf import settings
from django.db import transaction

from .. import jobs
from ..markdown import literal
from ..models import Audience, Campaign, DiscordPost, Entry, Webhook
from .client import messages_in


def queue_rolls(campaign: Campaign, entries: Iterable[Entry]) -> None:
    if campaign.posts_to_discord and (lines := [literal(entry.text) for entry in entries if _is_news(entry)]):
        queue(campaign, "\n".join(lines), posts_rolls=True)


def _is_news(entry: Entry) -> bool:
    """An open roll, a revealed one, or what changes one: the channel must not keep a wrong result."""
    if entry.audience != Audience.TABLE or not entry.on_table or entry.kind == "reveal":
        return False
    changes_a_roll = bool(entry.amends and (entry.amends.is_roll or entry.amends.amends_id))
    return entry.is_roll or changes_a_roll or entry.kind == "revealed"


def queue(campaign: Campaign, markdown: str, **wanted: bool) -> None:
    """`wanted` names the webhook's setting that this text depends on."""
    webhook = Webhook.objects.filter(campaign=campaign, **wanted)
    if campaign.posts_to_discord and settings.DISCORD_URL and webhook.exists():
        DiscordPost.objects.bulk_create(
            DiscordPost(webhook_id=campaign.pk, text=text) for text in messages_in(markdown)
        )
        send_soon(campaign)


def send_soon(campaign: Campaign) -> None:
    # Acts import this module, and delivery reports a failure by an act.
    from .delivery import deliver

    transaction.on_commit(partial(jobs.start, deliver, campaign.pk), robust=True)
