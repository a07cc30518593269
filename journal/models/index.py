"""What `journal/index.py` works out from the pages. No backup or export holds it.

To change what these rows hold, add a migration that deletes all `Words`.
"""

from django.db import models
from django.db.models import Exists, OuterRef, Q

from campaigns.models import Campaign, Note, Seat
from personas.models import Persona

from .secrets import Secret


class OfPassage(models.Model):
    note = models.ForeignKey(Note, models.CASCADE, related_name="+")
    key = models.CharField(max_length=16, blank=True)
    """Of the secret that it is in, if any."""

    class Meta:
        abstract = True


def in_known_passages(seat: Seat, persona: Persona | None = None) -> Q:
    """Of rows on pages that the seat may read."""
    if seat.is_guide:
        return Q()
    known = Secret.objects.known_to(seat, persona).filter(note=OuterRef("note"), key=OuterRef("key"))
    return Q(key="") | Q(Exists(known))


class Words(OfPassage):
    """A page has a row for its open text, and one for each secret."""

    opening = models.CharField(max_length=200, blank=True)
    face = models.CharField(max_length=16, blank=True)
    """The digest of its first picture."""
    words = models.TextField()


class Link(OfPassage):
    """A link or a picture. Where it leads depends on who reads it, so it keeps only what was written."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    name = models.CharField(max_length=120)
    """The last part of `target`, as names are compared."""
    target = models.CharField(max_length=500)
    is_place = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["campaign", "name"], name="links_by_name")]
