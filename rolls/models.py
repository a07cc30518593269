from django.db import models

from campaigns.models import Campaign, Entry, GameSession
from personas.models import Persona


class Roll(models.Model):
    """Marks a log entry as a persona's roll, or a free pool. The entry holds its faces and outcome."""

    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True)
    persona = models.ForeignKey(Persona, models.RESTRICT, null=True, related_name="rolls")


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
    """The draft as it was last published, without its secrets and comments."""
    published_at = models.DateTimeField(null=True)

    objects = RecapQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Recap of {self.session}"


class Fight(models.Model):
    """The turn order now in use. It is deleted when it ends, and the log keeps what happened."""

    class Kind(models.TextChoices):
        FIGHT = "fight"
        CHASE = "chase"

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    round_ends = models.JSONField(default=list)
    """The numbers of the entries that ended its rounds, without those that were undone."""

    def __str__(self) -> str:
        return f"{self.get_kind_display()}, round {self.round}"

    @property
    def round(self) -> int:
        return len(self.round_ends) + 1


class Fighter(models.Model):
    fight = models.ForeignKey(Fight, models.CASCADE, related_name="fighters", db_index=False)
    persona = models.ForeignKey(Persona, models.CASCADE, related_name="+")
    place = models.PositiveIntegerField()
    initiative = models.IntegerField()
    paused = models.BooleanField(default=False)
    acted_in = models.PositiveIntegerField(default=0)
    """The last round in which it took its turn. The turn is the first fighter's who has yet to."""
    has_left = models.BooleanField(default=False)
    """The row is kept, so that coming back gives no second turn."""
    made_for_it = models.BooleanField(default=False)
    """An NPC that is put away with the fight."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["fight", "persona"], name="one_place_each")]

    def __str__(self) -> str:
        return str(self.persona)
