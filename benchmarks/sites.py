"""The throwaway site that the benchmarks run on."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from django.conf import settings
from django.core.management import call_command
from django.db import connection

from tests.support.servers import Server


@dataclass(frozen=True)
class Bench:
    folder: Path
    environment: dict[str, str]
    entries: list[int]
    samples: int
    seed: int
    only: str

    def server(self, *options: str) -> Server:
        return Server(self.environment, self.folder / "server.log", *options)


@contextmanager
def own_database() -> Iterator[dict[str, str]]:
    """Gives a server's environment. DATABASE_URL names a server to use, never a database to fill."""
    environment = {"DJANGO_SETTINGS_MODULE": "benchmarks.settings", "PYTHONPATH": str(settings.ASSET_DIR)}
    if not os.environ.get("DATABASE_URL"):
        call_command("migrate", verbosity=0)
        yield environment
        return
    real_name = connection.settings_dict["NAME"]
    connection.settings_dict["TEST"]["NAME"] = f"{real_name}_bench"
    name = connection.creation.create_test_db(verbosity=0, autoclobber=True, serialize=False)
    try:
        yield environment | {
            "DATABASE_URL": urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{name}").geturl()
        }
    finally:
        connection.creation.destroy_test_db(real_name, verbosity=0)


def verdict(met: bool) -> str:
    return "" if met else ", missed"
