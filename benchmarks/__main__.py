"""Run every benchmark on a throwaway site. docs/performance.md explains the method."""

import argparse
import os
import secrets
import tempfile
from pathlib import Path

import django


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--entries", type=int, nargs="+", default=[5_000, 100_000], help="lengths of log")
    parser.add_argument("--samples", type=int, default=60)
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6), help="(default: a new one)")
    parser.add_argument("--only", default="", help="time only the measures whose names hold this")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="geoza-bench-") as folder:
        os.environ.update(GEOZA_DATA_DIR=folder, GEOZA_URL="", DJANGO_SETTINGS_MODULE="benchmarks.settings")
        django.setup()
        from .report import run

        run(Path(folder), **vars(arguments))


main()
