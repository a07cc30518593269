"""The guide's acts on the webhook. No log entry holds its address."""

from django.conf import settings
from django.utils import timezone

from toolkit.refusals import Refusal

from ..acts import Acting, act
from ..entries import WebhookChange
from ..models import Webhook
from . import outbox
from .client import path_in
from .delivery import drop_unwanted, send_soon


@act
def connect(acting: Acting, address: str, posts_rolls: bool, posts_recaps: bool) -> None:
    """With no address, only the choices change."""
    acting.seat.require_guide()
    choices = {"posts_rolls": posts_rolls, "posts_recaps": posts_recaps}
    if address and not settings.DISCORD_URL:
        raise Refusal("This site's owner has turned posting to Discord off.")
    if address:
        fresh = {"path": path_in(address), "delivered_at": None, "quiet_until": timezone.now()}
        Webhook.objects.update_or_create(campaign=acting.campaign, defaults=choices | fresh)
        _resume(acting)
    elif not Webhook.objects.filter(campaign=acting.campaign).update(**choices):
        raise Refusal("Paste the webhook's address first.")
    _log(acting, "set what is posted to Discord")


@act
def try_again(acting: Acting) -> None:
    acting.seat.require_guide()
    if not Webhook.objects.filter(campaign=acting.campaign).exists():
        raise Refusal("Connect a webhook first.")
    _resume(acting)
    _log(acting, "tried Discord again")


def _resume(acting: Acting) -> None:
    """Sends what waits, or else a greeting, so that the guide sees whether it works."""
    campaign = acting.campaign
    webhook = Webhook.objects.get(campaign=campaign)
    webhook.failure, webhook.failures = "", 0
    webhook.save(update_fields=["failure", "failures"])
    _set_posting(acting, True)
    drop_unwanted(webhook)
    if webhook.waiting.exists():
        send_soon(campaign)
    else:
        outbox.queue_greeting(campaign)


@act
def disconnect(acting: Acting) -> None:
    acting.seat.require_guide()
    Webhook.objects.filter(campaign=acting.campaign).delete()
    _set_posting(acting, False)
    _log(acting, "disconnected Discord")


def _set_posting(acting: Acting, posting: bool) -> None:
    acting.campaign.posts_to_discord = posting
    acting.campaign.save(update_fields=["posts_to_discord"])


def _log(acting: Acting, did: str) -> None:
    acting.log(WebhookChange(), f"{acting.seat} {did}.")
