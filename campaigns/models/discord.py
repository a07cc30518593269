from django.db import models
from django.utils import timezone

from .campaigns import Campaign
from .log import Entry


class Webhook(models.Model):
    """Where a campaign posts. Whoever holds `path` can post there too, so no page or export carries it."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True)
    path = models.CharField(max_length=300)
    """The address without its host, which is never the user's to choose."""
    posts_rolls = models.BooleanField(default=True)
    posts_recaps = models.BooleanField(default=True)
    quiet_until = models.DateTimeField(default=timezone.now)
    """Nothing is sent before this: a post is under way, or Discord asked for a pause."""
    delivered_at = models.DateTimeField(null=True)
    failure = models.CharField(max_length=200, blank=True)
    failures = models.PositiveIntegerField(default=0)
    """In a row."""


class DiscordPost(models.Model):
    """Text that waits to be sent. It is stored with the act that it tells of, and deleted once delivered."""

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="waiting")
    entry = models.ForeignKey(Entry, models.CASCADE, null=True, default=None, related_name="+")
    """What it tells of. A greeting has none."""
    text = models.TextField()
    goes_alone = models.BooleanField(default=False)
    """It was in a message that Discord refused, perhaps because of another line."""
    queued_at = models.DateTimeField(auto_now_add=True)
