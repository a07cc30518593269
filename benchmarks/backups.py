"""Time `geoza backup` and `geoza restore` on generated sites, and find their peak memory.

With DATABASE_URL, each backup is also restored into a scratch database on that server, and made again there.
"""

import argparse
import multiprocessing
import os
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random

from tests.support.servers import BIN, scratch_database


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.backups", description=__doc__)
    parser.add_argument("--entries", type=int, nargs="+", default=[100_000, 1_000_000], help="lengths of log")
    sizes = parser.parse_args().entries
    print("| Entries | File | Step | Elapsed | Processor | Peak memory |\n|---|---|---|---|---|---|")
    for size in sizes:
        with tempfile.TemporaryDirectory(prefix="geoza-bench-") as folder:
            _measure(Path(folder), size)


def _measure(folder: Path, size: int) -> None:
    # In another process: on Linux, a child's peak memory starts from its parent's.
    maker = multiprocessing.get_context("spawn").Process(target=_generate, args=(folder / "made", size))
    maker.start()
    maker.join()
    file = folder / "backup"

    def step(name: str, command: str, data: str, database: str = "") -> None:
        if command == "backup":
            file.unlink(missing_ok=True)
        figures = _run(command, file, {"GEOZA_DATA_DIR": str(folder / data), "DATABASE_URL": database})
        print(f"| {size:,} | {file.stat().st_size / 1e6:.0f} MB | {name} | {figures} |", flush=True)

    step("Back up SQLite", "backup", "made")
    if os.environ.get("DATABASE_URL"):
        with scratch_database() as url:
            step("Restore into PostgreSQL", "restore", "server", url)
            step("Back up PostgreSQL", "backup", "server", url)
    step("Restore into SQLite", "restore", "restored")
    with closing(sqlite3.connect(folder / "restored" / "geoza.sqlite3")) as restored:
        assert restored.execute("SELECT count(*) FROM campaigns_entry").fetchone()[0] >= size


def _generate(data: Path, size: int) -> None:
    import django
    from django.core.management import call_command

    embedded = dict.fromkeys(("DATABASE_URL", "REDIS_URL"), "")
    os.environ.update(embedded, GEOZA_DATA_DIR=str(data), DJANGO_SETTINGS_MODULE="geoza_site.settings")
    django.setup()
    from .worlds import geoza_world

    call_command("migrate", verbosity=0)
    geoza_world(size, Random(1))


def _run(command: str, file: Path, environment: dict[str, str]) -> str:
    started = time.monotonic()
    words = [str(BIN / "geoza"), command, str(file)]
    with subprocess.Popen(words, env=os.environ | environment, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"geoza {command} failed.")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return (
        f"{time.monotonic() - started:.0f} s | {usage.ru_utime + usage.ru_stime:.1f} s | {peak / 1e6:.0f} MB"
    )


if __name__ == "__main__":
    main()
