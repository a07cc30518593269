import secrets
from uuid import uuid4

from django.db import models

from toolkit.web import path_to

from ..games import GAMES, BaseGame


class Campaign(models.Model):
    name = models.CharField(max_length=80)
    game_key = models.CharField("game", max_length=20)
    house_rules = models.JSONField(default=dict)
    library_stamp = models.UUIDField(default=uuid4)
    """Replaced whenever the library changes, so that copies in memory can be trusted."""
    journal_stamp = models.UUIDField(default=uuid4)
    """The same, for the names and readers of the journal's pages."""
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


def invite_token() -> str:
    return secrets.token_urlsafe(12)


class Invite(models.Model):
    """A replaced invite is kept, so that its link can say what became of it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invites")
    token = models.CharField(max_length=32, unique=True, default=invite_token)
    replaced = models.BooleanField(default=False)
