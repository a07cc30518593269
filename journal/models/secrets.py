from django.db import models
from django.db.models import Exists, OuterRef, Q

from campaigns.models import Entry, Note, Seat
from personas.models import Persona


class SecretQuerySet(models.QuerySet["Secret"]):
    def known_to(self, seat: Seat, persona: Persona | None = None) -> "SecretQuerySet":
        """The one rule for secrets: a player has those that they wrote, and those that were told to them."""
        secrets = self.filter(note__campaign=seat.campaign_id)
        if seat.is_guide:
            return secrets
        learned = Learning.objects.held_by(seat, persona).filter(secret=OuterRef("pk"))
        return secrets.filter(Q(author_id=seat.pk) | Q(Exists(learned)))


class Secret(models.Model):
    """A hidden passage. Its words are in its page's text, and the row outlives them, for Restore's sake."""

    note = models.ForeignKey(Note, models.CASCADE, related_name="secrets", db_index=False)
    key = models.CharField(max_length=16)
    author = models.ForeignKey(Seat, models.RESTRICT, null=True, related_name="+")
    """Who has it beside the guides. A comment has a row only if there is someone."""

    objects = SecretQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["note", "key"], name="one_secret_a_key")]


class LearningQuerySet(models.QuerySet["Learning"]):
    def held_by(self, seat: Seat, persona: Persona | None = None) -> "LearningQuerySet":
        """What a persona knows goes with it to whoever plays it today."""
        held = Q(persona=persona) if persona else Q(persona__seat_id=seat.pk)
        if seat.role == Seat.Role.SPECTATOR:
            return self.filter(persona=None)
        return self.filter(Q(persona=None) | held)


class Learning(models.Model):
    """That a secret was told to one persona or, with none, to the table. Taking it back deletes this."""

    secret = models.ForeignKey(Secret, models.CASCADE, related_name="learnings")
    persona = models.ForeignKey(Persona, models.CASCADE, null=True, related_name="+")
    source = models.ForeignKey("self", models.CASCADE, null=True, related_name="+")
    """How the player who passed it on had learned it."""
    telling = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    """The teller's card."""
    card = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    """The hearer's. For the table, they are one."""

    objects = LearningQuerySet.as_manager()
