"""The guide's acts on the webhook. No log entry holds its address."""

from django.conf import settings
from django.utils import timezone

from toolkit.refusals import Refusal

from ..acts import Act, act
from ..entries import WebhookChange
from ..models import Webhook
from . import outbox
from .client import path_in
from .delivery import drop_unwanted, send_soon


@act
def connect(act: Act, address: str, posts_rolls: bool, posts_recaps: bool) -> None:
    """With no address, only the choices change."""
    act.seat.require_guide()
    choices = {"posts_rolls": posts_rolls, "posts_recaps": posts_recaps}
    if address and not settings.DISCORD_URL:
        raise Refusal("This site's owner has turned posting to Discord off.")
    if address:
        fresh = {"path": path_in(address), "delivered_at": None, "quiet_until": timezone.now()}
        Webhook.objects.update_or_create(campaign=act.campaign, defaults=choices | fresh)
        _resume(act)
    elif not Webhook.objects.filter(campaign=act.campaign).update(**choices):
        raise Refusal("Paste the webhook's address first.")
    _log(act, "set what is posted to Discord")


@act
def try_again(act: Act) -> None:
    act.seat.require_guide()
    if not Webhook.objects.filter(campaign=act.campaign).exists():
        raise Refusal("Connect a webhook first.")
    _resume(act)
    _log(act, "tried Discord again")


def _resume(act: Act) -> None:
    """Sends what waits, or else a greeting, so that the guide sees whether it works."""
    campaign = act.campaign
    webhook = Webhook.objects.get(campaign=campaign)
    webhook.failure, webhook.failures = "", 0
    webhook.save(update_fields=["failure", "failures"])
    _set_posting(act, True)
    drop_unwanted(webhook)
    if webhook.waiting.exists():
        send_soon(campaign)
    else:
        outbox.queue_greeting(campaign)


@act
def disconnect(act: Act) -> None:
    act.seat.require_guide()
    Webhook.objects.filter(campaign=act.campaign).delete()
    _set_posting(act, False)
    _log(act, "disconnected Discord")


def _set_posting(act: Act, posting: bool) -> None:
    act.campaign.posts_to_discord = posting
    act.campaign.save(update_fields=["posts_to_discord"])


def _log(act: Act, did: str) -> None:
    act.log(WebhookChange(), f"{act.seat} {did}.")
