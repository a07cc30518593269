"""A worker's hold on an import. It writes a little at a time, and lets the tables in between."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection
from django.utils import timezone

from campaigns.acts import writing
from campaigns.models import Seat

from ..models import NoteImport

LONGEST_PAUSE_SECONDS = 0.11
"""SQLite's waiting writers sleep between tries: longer as they wait, and up to 0.1 seconds."""
REPORT_SECONDS = 1


class Superseded(Exception):
    """The import was thrown away, or another worker has it now."""


class Turn:
    def __init__(self, job: NoteImport) -> None:
        self.job = job
        self._free_until = 0.0

    def seat(self) -> Seat:
        """As it is now."""
        return Seat.objects.select_related("campaign", "user").get(pk=self.job.seat_id)

    def record(self, **values: object) -> None:
        row = NoteImport.objects.filter(pk=self.job.pk, turn=self.job.turn)
        if not row.update(heard_at=timezone.now(), **values):
            raise Superseded

    @contextmanager
    def writing(self, **values: object) -> Iterator[None]:
        self.let_others_in()
        with writing():
            began = time.monotonic()
            self.record(**values)
            yield
        now = time.monotonic()
        self._free_until = now + min(0.012 + (now - began) * 0.3, LONGEST_PAUSE_SECONDS)

    def report(self, percent: int) -> None:
        """It also shows that the worker is alive."""
        if time.monotonic() > self._free_until + REPORT_SECONDS:
            self.record(percent=percent)
            self._free_until = time.monotonic()

    def let_others_in(self) -> None:
        if connection.vendor == "sqlite" and not connection.in_atomic_block:
            time.sleep(max(self._free_until - time.monotonic(), 0))
