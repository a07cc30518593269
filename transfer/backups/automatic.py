"""The backups that the site makes by itself, in its data folder."""

import shutil
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

from .contents import has_people
from .saving import DRAFT_PREFIX, back_up

_STAMP = "%Y-%m-%d-%H%M%S"


def folder() -> Path:
    return settings.DATA_DIR / "backups"


@dataclass(frozen=True)
class Series:
    name: str
    kept: int

    def paths(self) -> list[Path]:
        """Oldest first. A copy that someone has renamed is no longer ours to delete."""
        return sorted(folder().glob(f"{self.name}-????-??-??-??????.geoza-backup"))

    def add(self) -> Path:
        folder().mkdir(mode=0o700, exist_ok=True)
        path = folder() / f"{self.name}-{timezone.localtime():{_STAMP}}.geoza-backup"
        back_up(path)
        others = [other for other in self.paths() if other != path]
        for old in others[: max(len(others) + 1 - self.kept, 0)]:
            old.unlink()
        _clear_drafts()
        return path


DAILY = Series("daily", kept=14)
BEFORE_UPGRADE = Series("before-upgrade", kept=5)
BEFORE_RESTORE = Series("before-restore", kept=5)


def backs_itself_up() -> bool:
    return connection.vendor == "sqlite" and has_people()


def daily_is_due() -> bool:
    return backs_itself_up() and not any(_is_from_the_last_day(path) for path in DAILY.paths())


def add_daily() -> Path:
    path = DAILY.add()
    _failure_file().unlink(missing_ok=True)
    return path


def note_failure(reason: str) -> None:
    """Outside the database, which may be what is failing. A full disk can still take an empty file."""
    with suppress(OSError):
        _failure_file().write_text(reason, encoding="utf-8")


@dataclass(frozen=True)
class Failure:
    reason: str
    last_made_at: datetime | None


def daily_failure() -> Failure | None:
    """From a failed try until one works."""
    if not (_failure_file().exists() and backs_itself_up()):
        return None
    reason = _failure_file().read_text(encoding="utf-8", errors="replace") or "the disk is full."
    return Failure(reason, max(map(_made_at, DAILY.paths()), default=None))


def _failure_file() -> Path:
    return settings.DATA_DIR / "backup-failure"


def _made_at(path: Path) -> datetime:
    return datetime.fromtimestamp(path.stat().st_mtime, UTC)


def _is_from_the_last_day(path: Path) -> bool:
    return timedelta() <= timezone.now() - _made_at(path) < timedelta(days=1)


def _clear_drafts() -> None:
    """A backup that was killed leaves its draft."""
    for draft in folder().glob(f"{DRAFT_PREFIX}*"):
        if not _is_from_the_last_day(draft):
            shutil.rmtree(draft)
