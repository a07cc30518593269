"""What each `geoza` command does, once Django is set up."""

import errno
import signal
import socket
import sys
from datetime import timedelta
from pathlib import Path

import uvicorn
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from campaigns.models import SignInLink, User
from history.index import index_missing
from printing import renderer
from toolkit import addresses, jobs
from toolkit.locks import changing_the_schema, serving
from toolkit.refusals import Refusal
from toolkit.text import folded
from transfer.backups import automatic, restoring, saving
from transfer.campaign_files import importing

from . import upkeep
from .demo import add_sample_campaigns
from .failures import explained
from .static_files import collect_if_changed
from .temporary_files import use_own_folder


def serve(host: str, port: int, workers: int) -> None:
    with serving() as is_first:
        if not is_first:
            other = f"another server is already running on {settings.DATA_DIR}, at {addresses.site_url()}"
            if not settings.REDIS_URL:
                raise Refusal(
                    f"{other} and the two would not hear each other's rolls. "
                    "Use that one, stop it first, or give this one its own GEOZA_DATA_DIR."
                )
            print(f"geoza: {other} and this one joins it through Redis.", file=sys.stderr)
        _serve(host, port, workers)


def _serve(host: str, port: int, workers: int) -> None:
    if workers > 1 and not settings.REDIS_URL:
        raise ImproperlyConfigured(
            "several workers need REDIS_URL, or they would not hear each other's rolls."
        )
    _check_port_is_free(host, port)
    use_own_folder()
    _migrate()
    collect_if_changed()
    addresses.remember_listening(host, port)
    _greet()
    # Uvicorn raises the signal again once it has stopped. Dying of it would skip the job worker's clean-up.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    jobs.warm_up(renderer.load)
    upkeep.start()
    # This process keeps its database connection. Were SQLite's last one to close,
    # it would fold its write-ahead log back into the database after every request.
    uvicorn.run(
        "geoza_site.asgi:application",
        host=host,
        port=port,
        workers=workers,
        lifespan="off",
        log_level="warning",
        ws_max_size=1024,
        ws_per_message_deflate=False,
        # Uvicorn would believe anything on this machine. asgi.py decides by GEOZA_URL.
        proxy_headers=False,
        # Longer than a proxy keeps an idle connection, or it could send a request down one that is closing.
        timeout_keep_alive=130,
        timeout_graceful_shutdown=3,
    )


def demo() -> None:

    _migrate()
    sample = add_sample_campaigns()
    site = addresses.site_url()
    for seat in sample[0].seats.filter(user__is_sample=True).select_related("user").order_by("pk"):
        link = SignInLink.objects.issue(seat.user, lasts=timedelta(days=7), campaign_id=seat.campaign_id)
        print(f"{seat.title}: {site}{link}")


def migrate() -> None:
    _migrate()
    print("The database is up to date.")


def recover(name: str | None) -> None:
    _migrate()
    people = User.objects.filter(folded_name=folded(name)) if name else User.objects.filter(is_owner=True)
    if not (person := people.order_by("pk").first()):
        why = f"nobody is named {name}" if name else "the site has no owner yet. Start it for a link"
        sys.exit(f"geoza: {why}.")
    link = SignInLink.objects.issue_recovery(person, lasts=timedelta(hours=1))
    print(f"Open this one-use link within an hour to set a new password for {person}:")
    print(f"  {addresses.site_url()}{link}")


def backup(file: Path, replace: bool) -> None:
    if file.is_file() and file.stat().st_size and not replace:
        raise FileExistsError(f"{file} already exists. Choose another name, or add --replace.")
    try:
        print(f"Saved {saving.back_up(file).summary} in {file}.")
    except OSError as error:
        raise OSError(explained(error, file.resolve().parent)) from None


def restore(file: Path, replace: bool) -> None:
    manifest, replaced = restoring.restore(file, replace=replace)
    made = f"{timezone.localtime(manifest.made_at):%d %b %Y, %H:%M %Z}"
    print(f"Restored {manifest.summary}, as of {made}. Everyone signs in again.")
    if replaced:
        print(f"What was here before is in {replaced}.")


def import_campaign(file: Path, name: str) -> None:

    _migrate()
    collect_if_changed()
    if not (user := User.objects.filter(folded_name=folded(name)).first()):
        raise Refusal(f"Nobody is named {name}.")
    with file.open("rb") as opened:
        campaign = importing.import_campaign(opened, user, any_size=True).campaign
    print(f"Imported {campaign}. Its players' links are at {addresses.site_url()}{campaign.url('seats')}")


def chores() -> None:
    _migrate()
    upkeep.do_chores()


def _migrate() -> None:
    with changing_the_schema():
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            if automatic.backs_itself_up():
                print(f"Backed up to {automatic.BEFORE_UPGRADE.add()} before upgrading.", file=sys.stderr)
            call_command("migrate", interactive=False, verbosity=0)
        # In case an earlier start was cut short.
        index_missing()


def _check_port_is_free(host: str, port: int) -> None:
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise OSError(
                f"port {port} is in use. Choose another with --port, or make run PORT=8001."
            ) from None
        raise OSError(f"cannot listen on {host}, port {port}: {error.strerror}") from None


def _greet() -> None:
    site = addresses.site_url()
    lines = [f"Geoza Table is at {site}", f"Its data is in {settings.DATA_DIR}"]
    if not User.objects.filter(is_owner=True).exists():
        link = SignInLink.objects.issue(None, lasts=timedelta(days=1))
        lines += ["", "Open this one-use link to become the site's owner:", f"  {site}{link}"]
    if failure := automatic.daily_failure():
        lines += ["", f"The last daily backup failed: {failure.reason}"]
    print("\n".join(["", *lines, "", "Press Ctrl-C to stop."]), flush=True)
