from django.db import models

from campaigns.models import Campaign, Entry, GameSession
from personas.models import Persona

from .fights.models import Fight, Fighter

__all__ = ["Fight", "Fighter", "Roll"]


class Roll(models.Model):
    """Marks a log entry as a persona's roll, or a free pool. The entry holds its faces and outcome."""

    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True)
    persona = models.ForeignKey(Persona, models.RESTRICT, null=True, related_name="rolls")

    def __str__(self) -> str:
        return str(self.entry)


class RecapQuerySet(models.QuerySet["Recap"]):
    def published(self, campaign: Campaign) -> "RecapQuerySet":
        """What every seat may read, oldest first."""
        recaps = self.filter(session__campaign=campaign).exclude(published_at=None)
        return recaps.select_related("session").defer("draft").order_by("session__number")


class Recap(models.Model):
    """The story of one game session, in Markdown."""

    session = models.OneToOneField(GameSession, models.CASCADE, primary_key=True, related_name="recap")
    draft = models.TextField()
    """The guides' working copy, which no player sees."""
    text = models.TextField(blank=True)
    """The draft as it was last published."""
    published_at = models.DateTimeField(null=True)

    objects = RecapQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Recap of {self.session}"
