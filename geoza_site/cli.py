"""The `geoza` command."""

import argparse
import os
import sys
from importlib.metadata import version
from pathlib import Path

import django
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError

from toolkit.outages import is_storage_failure
from toolkit.refusals import Refusal

from .failures import explained


def main() -> None:
    arguments = _parser().parse_args()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "geoza_site.settings")
    try:
        _set_up_django()
        from . import commands

        options = vars(arguments)
        getattr(commands, options.pop("command"))(**options)
    except (DatabaseError, ImproperlyConfigured, OSError, Refusal) as error:
        sys.exit(f"geoza: {explained(error)}")
    except KeyboardInterrupt:
        sys.exit(130)


def _set_up_django() -> None:
    try:
        django.setup()
    except OSError as error:
        # The settings write to the data folder, and to nothing else.
        if is_storage_failure(error):
            raise ImproperlyConfigured(
                f"the disk of the data folder is full ({error.strerror}). "
                "Make room on it, or set GEOZA_DATA_DIR to a folder on another."
            ) from None
        raise ImproperlyConfigured(
            f"cannot write to the data folder ({error.filename}: {error.strerror}). "
            "Set GEOZA_DATA_DIR to a folder that you can write to."
        ) from None


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="geoza", description="A live table for Geoza and Gieden.")
    parser.add_argument("--version", action="version", version=version("geoza-table"))
    commands = parser.add_subparsers(dest="command", required=True)
    serve = commands.add_parser("serve", help="set the database up and serve the site")
    serve.add_argument("--host", default="0.0.0.0", help="the address to listen on (default: every network)")
    serve.add_argument("--port", type=_port, default=8000, help="(default: 8000)")
    serve.add_argument("--workers", type=_workers, default=1, help="web processes; above 1 needs REDIS_URL")
    commands.add_parser("demo", help="add the sample campaigns, and print sign-in links to them")
    commands.add_parser("migrate", help="bring the database up to date, and stop")
    recover = commands.add_parser("recover", help="print a link that sets a new password")
    recover.add_argument("name", nargs="?", help="whose password (default: the site's owner)")
    _add_data_commands(commands)
    return parser


def _add_data_commands(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    backup = commands.add_parser("backup", help="save the whole site in one file, even while people play")
    backup.add_argument("file", type=Path)
    backup.add_argument("--replace", action="store_true", help="in place of an earlier backup of that name")
    restore = commands.add_parser("restore", help="make this site the one in a backup")
    restore.add_argument("file", type=Path)
    restore.add_argument("--replace", action="store_true", help="even if this site already has data")
    campaign = commands.add_parser("import", help="import a campaign file of any size")
    campaign.add_argument("file", type=Path)
    campaign.add_argument("name", help="the account that will run it")
    campaign.set_defaults(command="import_campaign")
    commands.add_parser("chores", help="do now what a running site does by itself each day")


def _port(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 65536:
        raise argparse.ArgumentTypeError("a port is a number from 1 to 65535")
    return int(text)


def _workers(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("the number of workers is 1 or more")
    return int(text)
