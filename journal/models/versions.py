from django.db import models

from campaigns.models import Campaign, GameSession, Note, Seat
from campaigns.models.journal import Readers


class Version(models.Model):
    """One save of a page, or of a session's recap."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    note = models.ForeignKey(Note, models.CASCADE, null=True, related_name="versions")
    session = models.ForeignKey(GameSession, models.CASCADE, null=True, related_name="recap_versions")
    author = models.ForeignKey(Seat, models.RESTRICT, related_name="+", db_index=False)
    is_by_guide = models.BooleanField()
    readers = models.CharField(max_length=10, choices=Readers)
    """The page's at the time, so that sharing it does not share its drafts."""
    is_news = models.BooleanField()
    """Whether it changed what the whole table reads."""
    at = models.DateTimeField()
    patch = models.JSONField(default=list)
    """What makes this version from the next. The newest has none, as it is the page itself."""

    class Meta:
        indexes = [models.Index(fields=["campaign", "at"], name="versions_in_time")]
