from django.db import models

from campaigns.models import Campaign, Entry, Seat
from campaigns.models.visibility import seen_by


class SearchRowQuerySet(models.QuerySet["SearchRow"]):
    def visible_to(self, seat: Seat) -> "SearchRowQuerySet":
        return self.filter(seen_by(seat), campaign=seat.campaign_id)


class SearchRow(models.Model):
    """A card, or a part of one that can be found by itself. `index.py` works it out from the log.

    No backup or export holds these. To change what they hold, add a migration that deletes them all.
    """

    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True, related_name="search_row")
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    number = models.PositiveIntegerField()
    root_id = models.BigIntegerField(null=True)
    session_id = models.BigIntegerField(null=True)
    audience = models.CharField(max_length=10)
    owner_id = models.BigIntegerField()
    """Up to here, they are the entry's own."""

    roller_id = models.BigIntegerField(null=True)
    odds_key = models.TextField(blank=True)
    by_dice = models.SmallIntegerField(null=True)
    result = models.SmallIntegerField(null=True)
    """These four are set for a roll that stands: see `CountedRoll`."""
    weight = models.SmallIntegerField(default=0)
    is_in_recaps = models.BooleanField()

    # Each is a list, with a line end before and after each item.
    kinds = models.TextField()
    personas = models.TextField()
    skills = models.TextField()
    words = models.TextField()

    objects = SearchRowQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "number"], name="search_in_order"),
            models.Index(fields=["session_id", "campaign", "number"], name="search_of_session"),
            # The dice statistics are read from this alone.
            models.Index(
                fields=["campaign", "roller_id", "odds_key", "by_dice", "audience", "owner_id", "session_id"],
                name="search_of_dice",
            ),
        ]
