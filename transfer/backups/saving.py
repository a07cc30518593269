"""Writing a backup."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from django.conf import settings
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from toolkit.database import snapshot
from toolkit.refusals import Refusal

from ..files.archives import ArchiveWriter, is_archive_of
from ..files.formats import BACKUP
from .contents import BackupManifest, applied_migrations, tables_after

DRAFT_PREFIX = ".geoza-draft-"


def back_up(path: Path) -> BackupManifest:
    """The file appears only once it is whole, so a failure leaves an earlier one as it was."""
    if not path.parent.is_dir():
        raise Refusal(f"There is no folder {path.parent}.")
    if path.exists() and not _can_be_replaced(path):
        raise Refusal(f"{path} exists and is not a backup. Choose another name.")
    with TemporaryDirectory(prefix=DRAFT_PREFIX, dir=path.parent) as folder:
        draft = Path(folder, path.name)
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            manifest = _write(file)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    return manifest


def _can_be_replaced(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return not path.stat().st_size or is_archive_of(file, BACKUP)


def _write(file: IO[bytes]) -> BackupManifest:
    with snapshot(), ArchiveWriter(file) as archive:
        loader = MigrationLoader(connection)
        if not (migrations := applied_migrations(loader)):
            raise Refusal(
                f"There is no site to back up. Its data folder would be {settings.DATA_DIR}: "
                "set GEOZA_DATA_DIR and DATABASE_URL as they are for the server."
            )
        for table in tables_after(migrations, loader, "The database"):
            archive.add(table, table.read(table.model._base_manager.all()))
        manifest = BackupManifest(**BACKUP.stamp(), rows=archive.rows, migrations=migrations)
        archive.add_manifest(manifest)
    return manifest
