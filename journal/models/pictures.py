from django.db import models

from campaigns.models import Campaign, Seat


class Picture(models.Model):
    """One that a text shows as `![[<digest>.jpg]]`. Nobody can guess that name, and it gives nothing away."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    digest = models.CharField(max_length=16)
    uploader = models.ForeignKey(Seat, models.RESTRICT, null=True, related_name="+")
    """Who may see it before any page shows it."""
    jpeg = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "digest"], name="each_picture_once")]
