"""One value for each campaign that is slow to work out again from the database, kept in the data folder."""

import pickle
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from typing import Any

from django.core.cache import caches

from .models import Campaign

KEPT_SECONDS = 365 * 24 * 3600


@cache
def _release() -> str:
    return version("geoza-table")


def load(campaign: Campaign) -> Any:
    """None if there is none, or if another release made it: its classes may have been different."""
    release, pickled = caches["disk"].get(f"campaign-{campaign.pk}", ("", b""))
    return pickle.loads(pickled) if release == _release() else None


def save(campaign: Campaign, value: object) -> None:
    # A full disk must not stop whatever worked it out.
    with suppress(OSError):
        caches["disk"].set(f"campaign-{campaign.pk}", (_release(), pickle.dumps(value)), KEPT_SECONDS)


def erase(campaign: Campaign) -> None:
    caches["disk"].delete(f"campaign-{campaign.pk}")
