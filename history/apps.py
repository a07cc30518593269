from typing import Any

from django.apps import AppConfig
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models.signals import post_migrate


class HistoryConfig(AppConfig):
    name = "history"

    def ready(self) -> None:
        post_migrate.connect(_fill_the_search_table, sender=self)


def _fill_the_search_table(**_: Any) -> None:
    """Not in a migration, as it needs today's models and both games."""
    from .index import index_missing

    executor = MigrationExecutor(connection)
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        index_missing()
