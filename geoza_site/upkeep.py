"""What a running site does by itself: the daily backup, and erasing campaigns that were deleted long ago."""

import logging
import subprocess
import sys
import threading
import time

from django.db import connection

from campaigns import deleting

from .backups import automatic

logger = logging.getLogger(__name__)

FIRST_AFTER_SECONDS = 60
EVERY_SECONDS = 15 * 60


def start() -> None:
    threading.Thread(target=_watch, name="chores", daemon=True).start()


def do_chores() -> None:
    if automatic.daily_is_due():
        print(f"Backed up to {automatic.DAILY.add()}")
    for campaign in deleting.past_undoing():
        deleting.erase(campaign)


def start_if_due() -> None:
    """In a process of their own, so that they do not slow rolls."""
    if automatic.daily_is_due() or deleting.past_undoing().exists():
        subprocess.run([sys.executable, "-m", "geoza_site", "chores"], check=True)


def _watch() -> None:
    # By looking often, since a laptop's timers stop while it sleeps.
    time.sleep(FIRST_AFTER_SECONDS)
    while True:
        try:
            start_if_due()
        except Exception as error:
            logger.error("The daily backup or clearing up failed, and will be tried again: %s", error)
        finally:
            connection.close()
        time.sleep(EVERY_SECONDS)
