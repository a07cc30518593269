"""Who sees a log entry."""

from django.db import models
from django.db.models import Q

from .seats import Seat


class Audience(models.TextChoices):
    TABLE = "table"
    PRIVATE = "private"
    """The entry's owner, and the guides."""
    GUIDES = "guides"
    OWNER = "owner"
    """The owner alone: what stands in for a blind roll on the roller's page."""
    AUTHOR = "author"
    """Words that were taken back. Their owner keeps them, and not even a guide in that seat reads them."""


def audiences_of(seat: Seat) -> tuple[tuple[Audience, ...], tuple[Audience, ...]]:
    """The one rule of visibility: what a seat sees of anyone's entries, and what more of its own."""
    taken_back = () if seat.is_borrowed else (Audience.AUTHOR,)
    if seat.is_guide:
        return (Audience.TABLE, Audience.PRIVATE, Audience.GUIDES), taken_back
    return (Audience.TABLE,), (Audience.PRIVATE, Audience.OWNER, *taken_back)


def seen_by(seat: Seat, path: str = "") -> Q:
    """The rule as a filter. `path` leads from another model to its entry, as in "entry__"."""
    anyones, own = audiences_of(seat)
    return Q((f"{path}audience__in", anyones)) | Q((f"{path}audience__in", own), (f"{path}owner_id", seat.pk))
