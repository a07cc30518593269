import secrets
from uuid import uuid4

from django.db import models

from toolkit.refusals import NotAllowed
from toolkit.web import path_to

from ..games import GAMES, BaseGame
from .accounts import User


class Campaign(models.Model):
    name = models.CharField(max_length=80)
    game_key = models.CharField("game", max_length=20)
    house_rules = models.JSONField(default=dict)
    library_stamp = models.UUIDField(default=uuid4)
    """Replaced whenever the library changes, so that copies in memory can be trusted."""
    difficulty = models.IntegerField()
    open_session = models.ForeignKey("GameSession", models.SET_NULL, null=True, related_name="+")
    revision = models.PositiveIntegerField(default=0)
    """The number of the newest log entry."""
    request_key = models.CharField(max_length=64, blank=True)
    is_sample = models.BooleanField(default=False)
    archived = models.BooleanField(default=False)
    posts_to_discord = models.BooleanField(default=False)
    """Whether it has a working webhook. Kept here so that a roll need not ask."""
    created_at = models.DateTimeField(auto_now_add=True)
    deleted_at = models.DateTimeField(null=True)

    path_prefix = ""
    """Set for one request, so that links stay with the seat that a guide has borrowed."""

    def __str__(self) -> str:
        return self.name

    @property
    def game(self) -> BaseGame:
        return GAMES[self.game_key]

    def url(self, name: str, *args: object) -> str:
        return self.path_prefix + path_to(name, self.pk, *args)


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


def invite_token() -> str:
    return secrets.token_urlsafe(12)


class Invite(models.Model):
    """A replaced invite is kept, so that its link can say what became of it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invites")
    token = models.CharField(max_length=32, unique=True, default=invite_token)
    replaced = models.BooleanField(default=False)
