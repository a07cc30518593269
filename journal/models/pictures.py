from collections.abc import Iterable

from django.db import models
from django.db.models.functions import Left

from campaigns.models import Campaign, Note, Seat

from .index import Link


class PictureQuerySet(models.QuerySet["Picture"]):
    def shown_in(self, campaign_id: int, notes: Iterable[Note | int]) -> "PictureQuerySet":
        links = Link.objects.filter(note__in=notes, name__endswith=".jpg")
        return self.filter(campaign=campaign_id, digest__in=links.values(digest=Left("name", 16)))


class Picture(models.Model):
    """One that a text shows as `![[<digest>.jpg]]`. Nobody can guess that name, and it gives nothing away."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    digest = models.CharField(max_length=16)
    uploader = models.ForeignKey(Seat, models.RESTRICT, null=True, related_name="+")
    """Whose alone it is, until a page that is not private has shown it."""
    jpeg = models.BinaryField()

    objects = PictureQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "digest"], name="each_picture_once")]
