from django.db import models

from toolkit.refusals import NotAllowed

from .accounts import User
from .campaigns import Campaign


class SeatQuerySet(models.QuerySet["Seat"]):
    def present(self) -> "SeatQuerySet":
        return self.filter(left_at=None)


class Seat(models.Model):
    """A person's place in a campaign. Everything that they see or do is looked up from here."""

    class Role(models.TextChoices):
        GUIDE = "guide"
        PLAYER = "player"
        SPECTATOR = "spectator"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats")
    user = models.ForeignKey(User, models.PROTECT, related_name="seats")
    role = models.CharField(max_length=10, choices=Role)
    joined_at = models.DateTimeField(auto_now_add=True)
    left_at = models.DateTimeField(null=True)
    """A seat that was left is kept, for the log's sake, and opens nothing."""
    reclaim_token = models.CharField(max_length=32, blank=True)
    """Set while an imported seat waits for its player."""
    kept_for = models.CharField(max_length=40, blank=True, default="")
    """Whom it waited for, once it has been taken by its link."""

    objects = SeatQuerySet.as_manager()

    is_borrowed = False
    """Whether a guide is looking from it. They are still not shown what is its owner's alone."""
    has_repeated = False
    """Whether an act through this very object turned out to have been done before."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_seat_each")]

    def __str__(self) -> str:
        return self.user.name

    @property
    def is_guide(self) -> bool:
        return self.role == Seat.Role.GUIDE

    @property
    def plays(self) -> bool:
        """Whether the page should offer it anything to do."""
        return self.role != Seat.Role.SPECTATOR and not self.campaign.archived

    @property
    def manages(self) -> bool:
        """Whether it may invite, change roles and rename the campaign."""
        return self.is_guide and self.plays

    @property
    def title(self) -> str:
        return self.campaign.game.guide if self.is_guide else self.get_role_display()

    def require_guide(self) -> None:
        if not self.is_guide:
            raise NotAllowed(f"Only the {self.campaign.game.guide} can do that.")
