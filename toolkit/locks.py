"""How the commands that share a database keep out of each other's way."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, cast
from uuid import uuid4

from django.conf import settings
from django.core.files import locks
from django.db import connection

from .refusals import Refusal

_OTHER_CLIENTS = """
    SELECT count(*) FROM pg_stat_activity
    WHERE datname = current_database() AND backend_type = 'client backend'
    AND application_name <> current_setting('application_name')
"""


@contextmanager
def _held(name: str, mode: int) -> Iterator[bool]:
    with (settings.DATA_DIR / name).open("w") as file:
        yield locks.lock(file, mode)


@contextmanager
def changing_the_schema() -> Iterator[None]:
    """`geoza demo` may be run while `geoza serve` is still starting, and either during a restore."""
    with _held("migrate.lock", locks.LOCK_EX):
        yield


@contextmanager
def serving() -> Iterator[bool]:
    """Yields whether no other server has this data folder."""
    with _held("serve.lock", locks.LOCK_SH), _held("first.lock", locks.LOCK_EX | locks.LOCK_NB) as is_first:
        yield is_first


@contextmanager
def no_server() -> Iterator[None]:
    """Open tables would go on from log entries that no longer exist. A server that starts now waits."""
    with _held("serve.lock", locks.LOCK_EX | locks.LOCK_NB) as is_alone:
        if not is_alone or _has_other_clients():
            raise Refusal("The site is running, or something else has its database open. Stop it first.")
        yield


def _has_other_clients() -> bool:
    """A server on another machine holds no lock here, but does hold connections."""
    if connection.vendor != "postgresql":
        return False
    # This process has a pool of connections too, which it tells from the others by a name.
    connection.close()
    cast(Any, connection).close_pool()
    connection.settings_dict["OPTIONS"]["application_name"] = f"geoza-restore-{uuid4().hex}"
    with connection.cursor() as cursor:
        cursor.execute(_OTHER_CLIENTS)
        return bool(cursor.fetchone()[0])
