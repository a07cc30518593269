"""Start a server, time each measure at each size, and print the table."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain
from pathlib import Path
from random import Random
from statistics import median
from urllib.parse import urlsplit

from django.conf import settings
from django.db import connection

from . import geoza_measures, memory_measures
from .clients import Browser
from .servers import Server
from .timing import Measure, Timing, time_against
from .worlds import geoza_world


def run(folder: Path, entries: list[int], samples: int, seed: int, only: str) -> None:
    results: dict[str, list[tuple[Measure, Timing]]] = {}
    environment = {"DJANGO_SETTINGS_MODULE": "benchmarks.settings", "PYTHONPATH": str(settings.ASSET_DIR)}
    with _own_database() as database, Server(environment | database, folder / "server.log") as server:
        for size in entries:
            world = geoza_world(size, Random(seed))
            browsers = [Browser(server.port, seat) for seat in (world.guide, *world.players)]
            unit = partial(browsers[1].get, "/empty")
            for measure in chain(
                geoza_measures.pages(world, browsers),
                memory_measures.pages(world, browsers),
                geoza_measures.acts(world, browsers),
            ):
                if only.lower() in measure.name.lower():
                    results.setdefault(measure.name, []).append(
                        (measure, time_against(unit, measure, samples))
                    )
    _print(results, entries, f"{connection.display_name}, {samples} samples, seed {seed}")


@contextmanager
def _own_database() -> Iterator[dict[str, str]]:
    """DATABASE_URL names a server to use, and never a database to fill with benchmark campaigns."""
    if not os.environ.get("DATABASE_URL"):
        yield {}
        return
    real_name = connection.settings_dict["NAME"]
    connection.settings_dict["TEST"]["NAME"] = f"{real_name}_bench"
    name = connection.creation.create_test_db(verbosity=0, autoclobber=True, serialize=False)
    try:
        yield {"DATABASE_URL": urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{name}").geturl()}
    finally:
        connection.creation.destroy_test_db(real_name, verbosity=0)


def _print(results: dict[str, list[tuple[Measure, Timing]]], entries: list[int], conditions: str) -> None:
    unit = median(timing.unit for row in results.values() for _, timing in row)
    print(f"\n{conditions}. E, a signed-in empty view, took {1000 * unit:.1f} ms.")
    print("Each cell is the median in E, then the median and the slowest sample in ms.\n")
    print(f"| Measure | Target | {' | '.join(f'{size:,} entries' for size in entries)} |")
    print("|---" * (len(entries) + 2) + "|")
    for name, row in results.items():
        print(f"| {name} | {row[0][0].target:g} E | {' | '.join(_cell(*result) for result in row)} |")


def _cell(measure: Measure, timing: Timing) -> str:
    ratio = timing.median / timing.unit
    missed = ", missed" if ratio > measure.target else ""
    return f"{ratio:.1f} E{missed} ({1000 * timing.median:.1f}, {1000 * timing.slowest:.0f})"
