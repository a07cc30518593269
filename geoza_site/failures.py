"""Why a command or a chore failed, in a sentence for whoever runs the site."""

import shutil
import sqlite3
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError

from toolkit.outages import is_storage_failure

# SQLite gives a full disk as either, according to which of its files could not grow.
_SQLITE_COULD_NOT_WRITE = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)


def explained(error: Exception, folder: Path | None = None) -> str:
    """`folder` is where it was writing, if that was not the data folder."""
    said = " ".join(str(error).split())
    if isinstance(error, OSError) and is_storage_failure(error):
        return _no_room(folder or settings.DATA_DIR, "is full", error.strerror or said)
    if not isinstance(error, DatabaseError):
        return said
    cause: BaseException | None = error
    while cause and not isinstance(cause, sqlite3.Error):
        cause = cause.__context__
    # The low byte of an extended code is its kind.
    if getattr(cause, "sqlite_errorcode", 0) & 0xFF in _SQLITE_COULD_NOT_WRITE:
        database = Path(settings.DATABASES["default"]["NAME"])
        return _no_room(database.parent, "is full, or failing", str(cause))
    return f"the database cannot be used: {said}"


def _no_room(folder: Path, state: str, said: str) -> str:
    free = f"{shutil.disk_usage(folder).free // 2**20:,} MB"
    return f"the disk that holds {folder} {state} ({said}). It has {free} free. Make room on it."
