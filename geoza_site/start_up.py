"""Imports run one way. Where a package needs something of one above it, that is handed down here."""

import inspect

from django.apps import apps
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models.signals import post_migrate

from campaigns import acts, deleting_accounts, founding, moving_belongings
from campaigns.card_views import CardView
from campaigns.discord import outbox
from campaigns.entry_kinds import KINDS
from campaigns.undoable_entries import Undoable
from campaigns.views import home
from history import recaps
from history.home import last_recap
from history.index import index_act, index_missing
from history.missed import missed_sessions
from journal import persona_pages, pictures, renames, upgrading
from journal.changing_seats import take_writing_along
from journal.deleting import erase_private_notes
from journal.linking import TalkLinks
from personas.home import party
from personas.library import add_starter_library

from . import urls  # noqa: F401 (through the views, it imports every act, kind of entry and task)


def connect_packages() -> None:
    founding.STEPS.append(add_starter_library)
    home.PARTS.extend((party, last_recap, missed_sessions))
    acts.BEFORE_COMMIT.extend((persona_pages.follow_act, outbox.queue_rolls, index_act))
    deleting_accounts.STEPS.append(erase_private_notes)
    moving_belongings.STEPS.append(take_writing_along)
    pictures.SHOWN_ELSEWHERE.append(recaps.shows_picture)
    renames.GUIDES_TEXTS.append(recaps.rewrite_all)
    CardView.linker_for = TalkLinks
    post_migrate.connect(_fill_derived_tables, sender=apps.get_app_config("history"))
    if settings.REDIS_URL:
        from . import celery  # noqa: F401


def _fill_derived_tables(**_: object) -> None:
    """Not in a migration, as it needs today's models and both games."""
    executor = MigrationExecutor(connection)
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        upgrading.bring_in_all()
        index_missing()


def check_kinds() -> None:
    """What a kind's declaration lacks would otherwise first show at the table."""
    for kind in KINDS.values():
        if not (settings.ASSET_DIR / "templates" / kind.template).is_file():
            raise ImproperlyConfigured(f"{kind.__name__} has no template {kind.template}.")
        if issubclass(kind, Undoable) and (inspect.isabstract(kind) or not hasattr(kind, "undoing")):
            raise ImproperlyConfigured(f"{kind.__name__} does not say how it is undone.")
