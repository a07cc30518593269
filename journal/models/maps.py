from secrets import token_hex

from django.db import models

from campaigns.models import Campaign, Note

ACROSS = 100_000
"""A spot is counted in these parts of its map's width and height, so it holds at another size."""


def new_stamp() -> str:
    return token_hex(8)


class Map(models.Model):
    """One picture, kept as tiles. It has the readers of its page."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    note = models.OneToOneField(Note, models.CASCADE, null=True, related_name="map")
    """None while its tiles are being stored, and again while they are being erased."""
    awaited_until = models.DateTimeField(null=True)
    """While its tiles are being stored, when to give up on it."""
    stamp = models.CharField(max_length=16, default=new_stamp)
    """In its tiles' addresses, so that a browser can keep them for good."""
    width = models.PositiveSmallIntegerField()
    height = models.PositiveSmallIntegerField()
    party_x = models.PositiveIntegerField(null=True)
    party_y = models.PositiveIntegerField(null=True)


class Tile(models.Model):
    map = models.ForeignKey(Map, models.CASCADE, related_name="tiles", db_index=False)
    level = models.PositiveSmallIntegerField()
    """How many times the picture was halved."""
    column = models.PositiveSmallIntegerField()
    row = models.PositiveSmallIntegerField()
    jpeg = models.BinaryField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["map", "level", "column", "row"], name="each_tile_once")
        ]


class Pin(models.Model):
    note = models.ForeignKey(Note, models.CASCADE, related_name="pins")
    """The page whose map it is on. So it outlasts the map's picture."""
    target = models.ForeignKey(Note, models.CASCADE, related_name="+")
    x = models.PositiveIntegerField()
    y = models.PositiveIntegerField()
    is_hidden = models.BooleanField(default=False)
    """For the guides alone, even if others know its target."""
