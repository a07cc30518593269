"""How a worker says that it is alive, and how far it has come."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db import DatabaseError, connection
from django.db.models import Case, Q, When
from django.utils import timezone

from campaigns.models import PrintJob

BEAT_SECONDS = 2


class PageCounter(logging.Handler):
    """WeasyPrint reports its progress only by logging it."""

    pages = 0

    def emit(self, record: logging.LogRecord) -> None:
        if str(record.msg).endswith("Page %d"):
            self.pages = max(self.pages, int(record.getMessage().split()[-1]))


@contextmanager
def heartbeat(job_id: int) -> Iterator[None]:
    counter, finished = PageCounter(), threading.Event()
    progress = logging.getLogger("weasyprint.progress")
    progress.setLevel(logging.INFO)
    progress.propagate = False
    progress.addHandler(counter)
    beating = threading.Thread(target=_beat, args=(job_id, counter, finished), daemon=True)
    beating.start()
    try:
        yield
    finally:
        finished.set()
        beating.join()
        progress.removeHandler(counter)


def _beat(job_id: int, counter: PageCounter, finished: threading.Event) -> None:
    # It speaks for the jobs that wait behind this one too: they are queued, not lost.
    alive = PrintJob.objects.filter(Q(pk=job_id) | Q(state=PrintJob.State.WAITING))
    while not finished.wait(BEAT_SECONDS):
        pages = Case(When(pk=job_id, then=counter.pages), default=0)
        # A missed beat is no reason to stop beating.
        with suppress(DatabaseError):
            alive.update(heard_at=timezone.now(), pages_set=pages)
        connection.close()
