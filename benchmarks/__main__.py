"""Run the benchmarks on a throwaway site. docs/performance.md explains the method."""

import argparse
import os
import pkgutil
import secrets
import tempfile
from pathlib import Path

import django

PARTS = {
    "features": "features:run",
    "journal": "journal:run",
    "odds": "odds:run",
    "phone": "phone:run",
    "print": "printing:run",
    "start": "starting:run",
    "tables": "crowds:run_tables",
    "workers": "crowds:run_workers",
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="part", help=f"any of {', '.join(PARTS)} (default: all)")
    parser.add_argument("--entries", type=int, nargs="+", default=[5_000, 100_000], help="lengths of log")
    parser.add_argument("--samples", type=int, default=40)
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6), help="(default: a new one)")
    parser.add_argument("--only", default="", help="time only the features whose names hold this")
    options = vars(parser.parse_args())
    parts = options.pop("parts") or list(PARTS)
    if unknown := set(parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    with tempfile.TemporaryDirectory(prefix="geoza-bench-") as folder:
        os.environ.update(GEOZA_DATA_DIR=folder, GEOZA_URL="", DJANGO_SETTINGS_MODULE="benchmarks.settings")
        django.setup()
        from django.db import connection

        from .sites import Bench, own_database

        with own_database() as environment:
            print(f"{connection.display_name}, {options['samples']} samples, seed {options['seed']}")
            for part in parts:
                print(f"\n## {part}\n", flush=True)
                pkgutil.resolve_name(f"benchmarks.{PARTS[part]}")(Bench(Path(folder), environment, **options))


if __name__ == "__main__":
    main()
