"""A running site's own work: Discord's waiting posts, the daily backup, erasing what was deleted."""

import logging
import subprocess
import sys
import threading
import time
from collections.abc import Callable

from django.db import connection

from campaigns import deleting_campaigns
from campaigns.discord import delivery
from journal import deleting
from journal.folders import importing, uploads
from journal.maps import tiles
from transfer.backups import automatic

from .failures import explained

logger = logging.getLogger(__name__)

POSTING_AFTER_SECONDS = 3
CHORES_AFTER_SECONDS = 60
EVERY_SECONDS = 15 * 60


def start() -> None:
    for task, after in ((delivery.resume, POSTING_AFTER_SECONDS), (start_if_due, CHORES_AFTER_SECONDS)):
        threading.Thread(target=_repeat, args=(task, after), name=task.__name__, daemon=True).start()


def do_chores() -> None:
    try:
        if automatic.daily_is_due():
            print(f"Backed up to {automatic.add_daily()}")
    except Exception as error:
        automatic.note_failure(explained(error))
        raise
    finally:
        for campaign in deleting_campaigns.past_undoing():
            deleting_campaigns.erase(campaign)
        importing.clear_up()
        deleting.erase_old_notes()
        tiles.erase_leftovers()


def start_if_due() -> None:
    """In a process of their own, so that they do not slow rolls."""
    erasable = (
        deleting_campaigns.past_undoing(),
        deleting.past_keeping(),
        tiles.leftovers(),
        uploads.left_behind(),
    )
    if not (automatic.daily_is_due() or any(rows.exists() for rows in erasable)):
        return
    command = [sys.executable, "-m", "geoza_site", "chores"]
    ended = subprocess.run(command, stderr=subprocess.PIPE, text=True, errors="replace")
    if ended.returncode:
        # It may have been killed, or have failed before it came to the backup.
        said = ended.stderr.strip().rpartition("\n")[2].removeprefix("geoza: ")
        reason = said or f"its process was stopped (status {ended.returncode})."
        if automatic.daily_is_due():
            automatic.note_failure(reason)
            logger.error("The daily backup failed, and will be tried again: %s", reason)
        else:
            logger.error("Upkeep failed, and will be tried again: %s", reason)


def _repeat(task: Callable[[], None], first_after: int) -> None:
    # By looking often, since a laptop's timers stop while it sleeps.
    time.sleep(first_after)
    while True:
        try:
            task()
        except Exception as error:
            logger.error("A backup or other upkeep failed, and will be tried again: %s", explained(error))
        finally:
            connection.close()
        time.sleep(EVERY_SECONDS)
