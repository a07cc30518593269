"""A scene that many tests begin with is built once, and copied after that."""

import pickle

from django.apps import apps
from django.db import connection
from django.db.models import F
from django.utils import timezone

from campaigns.models import Entry

_MADE_BY_MIGRATING = ("auth", "contenttypes")
_built = {}


def built_once(build, *args):
    """What `build(*args)` returns, with the rows that it stores.

    A copy has the same ids. That is safe only where they come round again anyway: in a test's
    transaction on an empty SQLite database, which no server sees. Anywhere else it is built afresh.
    """
    if connection.vendor != "sqlite" or not connection.in_atomic_block or _stored_rows():
        return build(*args)
    if (build, args) not in _built:
        result = build(*args)
        _built[build, args] = pickle.dumps(result), _stored_rows(), timezone.now()
        return result
    pickled, stored, built_at = _built[build, args]
    with connection.cursor() as cursor:
        for table, rows in stored.items():
            cursor.executemany(f"INSERT INTO {table} VALUES ({', '.join(['%s'] * len(rows[0]))})", rows)
    # The site's caches know an entry by its id and time, and must not take a copy for the original.
    Entry.objects.update(at=F("at") + (timezone.now() - built_at))
    return pickle.loads(pickled)


def _stored_rows():
    models = apps.get_models(include_auto_created=True)
    tables = {model._meta.db_table for model in models if model._meta.app_label not in _MADE_BY_MIGRATING}
    with connection.cursor() as cursor:
        return {
            table: rows for table in tables if (rows := cursor.execute(f"SELECT * FROM {table}").fetchall())
        }
