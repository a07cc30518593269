"""The guide's acts on the webhook. No log entry holds its address."""

from django.conf import settings
from django.utils import timezone

from toolkit.refusals import Refusal

from ..acts import Turn, act
from ..models import Audience, Webhook
from . import outbox
from .client import path_in


@act
def connect(turn: Turn, address: str, posts_rolls: bool, posts_recaps: bool) -> None:
    """With no address, only the choices change."""
    turn.seat.require_guide()
    choices = {"posts_rolls": posts_rolls, "posts_recaps": posts_recaps}
    if address and not settings.DISCORD_URL:
        raise Refusal("This site's owner has turned posting to Discord off.")
    if address:
        fresh = {"path": path_in(address), "delivered_at": None, "quiet_until": timezone.now()}
        Webhook.objects.update_or_create(campaign=turn.campaign, defaults=choices | fresh)
        _resume(turn)
    elif not Webhook.objects.filter(campaign=turn.campaign).update(**choices):
        raise Refusal("Paste the webhook's address first.")
    _log(turn, "set what is posted to Discord")


@act
def try_again(turn: Turn) -> None:
    turn.seat.require_guide()
    if not Webhook.objects.filter(campaign=turn.campaign).exists():
        raise Refusal("Connect a webhook first.")
    _resume(turn)
    _log(turn, "tried Discord again")


def _resume(turn: Turn) -> None:
    """Sends what waits, or else a greeting, so that the guide sees whether it works."""
    campaign = turn.campaign
    webhook = Webhook.objects.get(campaign=campaign)
    webhook.failure, webhook.failures = "", 0
    webhook.save(update_fields=["failure", "failures"])
    _set_posting(turn, True)
    outbox.drop_unwanted(webhook)
    if webhook.waiting.exists():
        outbox.send_soon(campaign)
    else:
        outbox.queue_greeting(campaign)


@act
def disconnect(turn: Turn) -> None:
    turn.seat.require_guide()
    Webhook.objects.filter(campaign=turn.campaign).delete()
    _set_posting(turn, False)
    _log(turn, "disconnected Discord")


def _set_posting(turn: Turn, posting: bool) -> None:
    turn.campaign.posts_to_discord = posting
    turn.campaign.save(update_fields=["posts_to_discord"])


def _log(turn: Turn, did: str) -> None:
    turn.log("webhook", f"{turn.seat} {did}.", audience=Audience.GUIDES, on_table=False)
