from datetime import datetime, timedelta
from uuid import uuid4

from django.db import models
from django.utils import timezone

from .campaigns import Campaign
from .seats import Seat

EARLY_START = timedelta(hours=12)


class GameSession(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="sessions")
    number = models.PositiveIntegerField()
    title = models.CharField(max_length=80, blank=True)
    opened_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)
    attendees = models.ManyToManyField(Seat, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="one_session_a_number")]

    def __str__(self) -> str:
        return self.named(self.number, self.title)

    @staticmethod
    def named(number: int, title: str) -> str:
        return f"Session {number}: {title}" if title else f"Session {number}"

    def url(self, name: str) -> str:
        return self.campaign.url(name, self.number)


class NextSession(models.Model):
    """When the group meets next. It is used up when that session is opened."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="next_session")
    title = models.CharField(max_length=80, blank=True)
    starts_at = models.DateTimeField()
    hours = models.PositiveSmallIntegerField()
    place = models.CharField(max_length=200, blank=True)
    uid = models.UUIDField(default=uuid4)
    sequence = models.PositiveIntegerField(default=0)
    """With `uid`, lets a calendar replace the event that it was given before."""

    def __str__(self) -> str:
        return self.title or "The next session"

    @property
    def ends_at(self) -> datetime:
        return self.starts_at + timedelta(hours=self.hours)

    @property
    def is_due(self) -> bool:
        """Whether a session opened now would be this one."""
        return self.starts_at < timezone.now() + EARLY_START

    @property
    def has_passed(self) -> bool:
        return self.ends_at < timezone.now()


class Reply(models.Model):
    """Whether someone is coming to the next session."""

    next_session = models.ForeignKey(NextSession, models.CASCADE, related_name="replies", db_index=False)
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    coming = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["next_session", "seat"], name="one_reply_each")]
