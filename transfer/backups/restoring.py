"""Putting a backup in the database's place. It is one transaction, so it happens wholly or not at all."""

from pathlib import Path

from django.apps import apps
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from toolkit.locks import changing_the_schema, no_server
from toolkit.refusals import Refusal

from ..files.archives import Archive
from ..files.formats import BACKUP
from ..files.tables import Table
from . import automatic
from .contents import BackupManifest, has_people, tables_after


def restore(path: Path, *, replace: bool) -> tuple[BackupManifest, Path | None]:
    """Returns what was restored, and where the site that it replaced was saved."""
    with path.open("rb") as file:
        archive = Archive(file, BACKUP, BackupManifest)
        tables = _checked(archive)
        with changing_the_schema(), no_server():
            saved = None
            if has_people():
                if not replace:
                    raise Refusal("This site already has data. Add --replace to put the backup in its place.")
                saved = automatic.BEFORE_RESTORE.add()
            try:
                _rebuild(archive, tables)
            except (DataError, IntegrityError, OverflowError) as error:
                raise BACKUP.inconsistent(" ".join(str(error).split()).rstrip(".")) from None
    return archive.manifest, saved


def _checked(archive: Archive[BackupManifest]) -> list[Table]:
    manifest = archive.manifest
    tables = tables_after(manifest.migrations, MigrationLoader(None), "That backup")
    if not tables or {table.name for table in tables} != set(manifest.rows):
        raise BACKUP.inconsistent("its tables are not those of its migrations")
    archive.check_whole()
    return tables


def _rebuild(archive: Archive[BackupManifest], tables: list[Table]) -> None:
    # SQLite alters tables inside a transaction only if its foreign keys were switched off beforehand.
    with connection.constraint_checks_disabled(), transaction.atomic():
        _drop_tables()
        executor = MigrationExecutor(connection)
        graph = executor.loader.graph
        steps = dict.fromkeys(
            step for key in archive.manifest.migrations for step in graph.forwards_plan(key)
        )
        executor.migrate(archive.manifest.migrations, [(graph.nodes[step], False) for step in steps])
        # A migration that adds a relation leaves it checked at once, and rows refer to later ones.
        _on_postgresql("SET CONSTRAINTS ALL DEFERRED")
        for table in tables:
            table.insert(archive.rows(table))
        _on_postgresql("ANALYZE")
        connection.check_constraints()
        with connection.cursor() as cursor:
            for statement in connection.ops.sequence_reset_sql(no_style(), [table.model for table in tables]):
                cursor.execute(statement)
        # No table can be altered while checks that an earlier migration caused are pending.
        _on_postgresql("SET CONSTRAINTS ALL IMMEDIATE")
        call_command("migrate", interactive=False, verbosity=0)


def _on_postgresql(statement: str) -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(statement)


def _drop_tables() -> None:
    """By prefix, to take an older release's tables too, and none that another program keeps here."""
    prefixes = ("django_", *(f"{app.label}_" for app in apps.get_app_configs() if any(app.get_models())))
    with connection.schema_editor() as editor:
        for name in connection.introspection.table_names():
            if name.startswith(prefixes):
                editor.execute(editor.sql_delete_table % {"table": editor.quote_name(name)})
