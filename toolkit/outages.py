"""When the database, the disk or Redis fails: what the player can truly be told, and what is logged."""

import errno
import logging
import sqlite3
from collections.abc import Callable
from typing import Any

from django.db import InterfaceError, OperationalError, transaction

from .jobs import JobFailed
from .throttles import Throttle

# Any other statement is taken for a write, so that a mistake here only makes the page less sure.
_STORES_NOTHING = ("SELECT", "BEGIN", "SAVEPOINT", "RELEASE", "ROLLBACK", "PRAGMA", "SET")
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
# After these, SQLite has not written its commit mark. After a failed sync, it may have.
_SQLITE_WROTE_NOTHING = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_BUSY)


def is_storage_failure(error: BaseException | None) -> bool:
    return isinstance(error, OperationalError | InterfaceError) or (
        isinstance(error, OSError) and error.errno in _NO_ROOM
    )


def is_outage(error: BaseException | None) -> bool:
    # By module, so that a laptop never has to import Redis's client or Celery's.
    from_redis = type(error).__module__ in ("redis.exceptions", "kombu.exceptions")
    return from_redis or isinstance(error, JobFailed) or is_storage_failure(error)


class Writes:
    """Watches one request's queries, to know after a failure whether it stored anything."""

    def __init__(self) -> None:
        self._committed = False
        self._awaiting_commit = False

    def __call__(
        self, execute: Callable[..., Any], sql: str, params: Any, many: bool, context: dict[str, Any]
    ) -> Any:
        writes = not sql.startswith(_STORES_NOTHING)
        self._awaiting_commit |= writes
        try:
            result = execute(sql, params, many, context)
        except OperationalError:
            if context["connection"].in_atomic_block:
                self._awaiting_commit = False
            raise
        if writes:
            transaction.on_commit(self._note_commit)
        return result

    def _note_commit(self) -> None:
        self._committed = True

    def surely_stored_nothing(self, error: BaseException) -> bool:
        """A commit whose answer was lost may have gone through."""
        refused = getattr(error.__cause__, "sqlite_errorcode", None) in _SQLITE_WROTE_NOTHING
        return not self._committed and (refused or not self._awaiting_commit)


class OutageFilter(logging.Filter):
    """An outage fails every request alike. Each part of the site logs it as one line, once a minute."""

    # These log an outage with no exception attached.
    ALWAYS = ("psycopg", "celery.backends", "campaigns.feed", "campaigns.sockets")

    def __init__(self) -> None:
        super().__init__()
        self._throttle = Throttle(1, per_second=1 / 60)

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        if is_outage(error):
            # Without the path, which may hold the token of a link.
            if is_storage_failure(error):
                record.msg, record.args = "The database or the disk is failing: %r", (error,)
            else:
                record.msg, record.args = "Redis or the job worker is not answering (%r).", (error,)
            record.exc_info = None
        elif error or not (
            record.name.startswith(self.ALWAYS) or getattr(record, "status_code", None) == 503
        ):
            return True
        return self._throttle.allows((record.name, type(error)))
