"""Imports run one way. Where a package needs something of one above it, that is handed down here."""

import inspect

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from campaigns import acts, founding
from campaigns.discord import outbox
from campaigns.kinds import KINDS
from campaigns.taking_back import Undoable
from campaigns.views import home
from history.home import last_recap
from history.index import index_act
from personas.home import party
from personas.library import add_starter_library

from . import urls  # noqa: F401 (through the views, it imports every act, kind of entry and task)


def connect_packages() -> None:
    founding.STEPS.append(add_starter_library)
    home.PARTS.extend((party, last_recap))
    acts.BEFORE_COMMIT.extend((outbox.queue_rolls, index_act))
    if settings.REDIS_URL:
        from . import celery  # noqa: F401


def check_kinds() -> None:
    """What a kind's declaration lacks would otherwise first show at the table."""
    for kind in KINDS.values():
        if not (settings.ASSET_DIR / "templates" / kind.template).is_file():
            raise ImproperlyConfigured(f"{kind.__name__} has no template {kind.template}.")
        if issubclass(kind, Undoable) and (inspect.isabstract(kind) or not hasattr(kind, "undoing")):
            raise ImproperlyConfigured(f"{kind.__name__} does not say how it is undone.")
