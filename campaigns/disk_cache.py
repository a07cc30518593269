"""One value for each campaign that is slow to work out again from its log, kept in the data folder.

A value is given back only to a caller that names the `version` that it was saved with.
"""

import pickle
import zlib
from contextlib import suppress
from typing import Any

from django.core.cache import caches

from .models import Campaign


def _keys(campaign: Campaign) -> tuple[str, str]:
    return f"campaign-{campaign.pk}", f"campaign-{campaign.pk}-revision"


def _get(key: str, version: int) -> Any:
    try:
        saved_version, value = caches["disk"].get(key, (None, None))
    except (zlib.error, pickle.UnpicklingError, EOFError):
        # As a power cut can leave it. It is made again.
        return None
    return value if saved_version == version else None


def load(campaign: Campaign, version: int) -> Any:
    return _get(_keys(campaign)[0], version)


def revision_of(campaign: Campaign, version: int) -> int:
    """How much of the log the value was made from, without loading it. 0 if there is none."""
    return _get(_keys(campaign)[1], version) or 0


def save(campaign: Campaign, version: int, revision: int, value: object) -> None:
    # A full disk must not stop whatever worked it out.
    with suppress(OSError):
        for key, saved in zip(_keys(campaign), (value, revision), strict=True):
            caches["disk"].set(key, (version, saved), timeout=None)


def erase(campaign: Campaign) -> None:
    caches["disk"].delete_many(_keys(campaign))
