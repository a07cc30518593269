from django.db import models

from campaigns.models import Campaign


class LibraryItem(models.Model):
    """Something that personas are built from. It is archived rather than deleted."""

    class Origin(models.TextChoices):
        PUBLISHED = "published", "Published"
        PARTLY = "partly", "Partly published"
        SAMPLE = "sample", "Sample"
        OWN = "own", "This campaign's"

    class State(models.TextChoices):
        SHOWN = "shown"
        HIDDEN = "hidden"
        ARCHIVED = "archived"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    key = models.CharField(max_length=255)
    """How sheets and templates refer to it. It survives a new name and a copy to another campaign."""
    name = models.CharField(max_length=60)
    description = models.TextField(blank=True, max_length=2000)
    origin = models.CharField(max_length=10, choices=Origin, default=Origin.OWN)
    state = models.CharField(max_length=10, choices=State, default=State.SHOWN)

    class Meta:
        abstract = True
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="%(class)s_key")]

    def __str__(self) -> str:
        return self.name
