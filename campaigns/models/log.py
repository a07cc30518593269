from typing import TypeVar

from django.db import models
from pydantic import BaseModel

from .campaigns import Campaign
from .seats import Seat
from .sessions import GameSession
from .visibility import Audience, audiences_of, seen_by

D = TypeVar("D", bound=BaseModel)


class EntryQuerySet(models.QuerySet["Entry"]):
    def visible_to(self, seat: Seat) -> "EntryQuerySet":
        """What the seat's table and session logs show."""
        return self.filter(seen_by(seat), campaign_id=seat.campaign_id, on_table=True)


class Entry(models.Model):
    """One line of a campaign's log. It is never deleted, and only who sees it can change."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="entries", db_index=False)
    number = models.PositiveIntegerField()
    session = models.ForeignKey(
        GameSession, models.RESTRICT, null=True, related_name="entries", db_index=False
    )
    actor = models.ForeignKey(Seat, models.RESTRICT, related_name="+", db_index=False)
    owner = models.ForeignKey(Seat, models.RESTRICT, related_name="+", db_index=False)
    """Whose entry it is: the actor, unless they acted for another player."""
    audience = models.CharField(max_length=10, choices=Audience, default=Audience.TABLE)
    request_key = models.CharField(max_length=64, null=True)  # noqa: DJ001 (nulls never clash)
    """On the first entry of each act."""
    kind = models.CharField(max_length=40)
    text = models.TextField()
    """What happened, with the names and numbers of the time."""
    data = models.JSONField(default=dict)
    amends = models.ForeignKey("self", models.RESTRICT, null=True, related_name="+")
    """The entry that this one changes or answers, as a Myth spend changes a roll."""
    root = models.ForeignKey("self", models.RESTRICT, null=True, related_name="+")
    """The top of that chain, on whose card this entry is drawn."""
    on_table = models.BooleanField(default=True)
    """False for bookkeeping that only a history page shows, such as each step of building."""
    at = models.DateTimeField(auto_now_add=True)

    objects = EntryQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="one_entry_a_number"),
            models.UniqueConstraint(fields=["actor", "request_key"], name="once"),
        ]
        indexes = [models.Index(fields=["session", "campaign", "number"], name="entries_of_session")]

    def __str__(self) -> str:
        return self.text

    @property
    def is_roll(self) -> bool:
        """Whether its data is a `RollData`."""
        return "rolled_by" in self.data

    def read(self, data_type: type[D]) -> D:
        return data_type.model_validate(self.data)

    def is_visible_to(self, seat: Seat) -> bool:
        anyones, own = audiences_of(seat)
        return self.on_table and (
            self.audience in anyones or (self.audience in own and self.owner_id == seat.pk)
        )
