"""Each campaign's index of its log, for searches, statistics and recaps, and how it is kept up to date.

It is worked out from the log alone, so a roll pays nothing for it and no backup holds it. A web process
keeps it in memory, and takes in what was logged since it was last asked. Longer reading is left to a
worker, which stores a copy on disk.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache, partial

from django.db import transaction

from campaigns import disk_cache
from campaigns.models import Campaign
from toolkit import jobs
from toolkit.refusals import Refusal
from toolkit.throttles import Throttle

from .volumes import Index

# Raise this when a log's terms change, and stored copies are made again. A test notices.
FORMAT = 3
MOST_FOR_A_PAGE = 2000
STORE_EVERY = 500
CAMPAIGNS_IN_MEMORY = 16

_calls_for_a_worker = Throttle(1, per_second=1 / 60)


class StillReading(Refusal):
    """More of the log is unread than a page should wait for."""

    status = 409


@dataclass
class _Shelved:
    index: Index = field(default_factory=Index)
    lock: threading.Lock = field(default_factory=threading.Lock)


@lru_cache(maxsize=CAMPAIGNS_IN_MEMORY)
def _shelved(campaign_id: int) -> _Shelved:
    return _Shelved()


@contextmanager
def index_of(campaign: Campaign, *, however_long: bool = False) -> Iterator[Index]:
    """Up to the campaign's revision, and no other thread's until the block ends."""
    shelved = _shelved(campaign.pk)
    with shelved.lock:
        index = shelved.index = _furthest(shelved.index, campaign)
        if campaign.revision - index.through <= MOST_FOR_A_PAGE:
            index.read_to(campaign.revision, campaign)
        elif however_long:
            index.read_to(campaign.revision, campaign)
            _store(index, campaign)
        else:
            if _calls_for_a_worker.allows(campaign.pk):
                jobs.start_long(store_indexes, campaign.pk)
            # So that asking again gets there in the end, even if no worker does.
            index.read_to(index.through + MOST_FOR_A_PAGE // 4, campaign)
            raise StillReading("The log is being read in for searching. Try again in a few seconds.")
        yield index


def _furthest(held: Index, campaign: Campaign) -> Index:
    """Of the index in memory and the stored one, whichever is further on in this log."""
    if campaign.revision - held.through >= STORE_EVERY and _stored_through(campaign) > held.through:
        stored = Index(**disk_cache.load(campaign, FORMAT) or {})
        if stored.through and stored.describes(campaign):
            return stored
    return held if held.describes(campaign) else Index()


def _stored_through(campaign: Campaign) -> int:
    return disk_cache.revision_of(campaign, FORMAT)


def _store(index: Index, campaign: Campaign) -> None:
    disk_cache.save(campaign, FORMAT, index.through, vars(index))


def _needs_storing(campaign: Campaign) -> bool:
    return campaign.revision - _stored_through(campaign) >= STORE_EVERY


def keep_up(*campaigns: Campaign) -> None:
    """Have a worker bring the stored copies up to date. A short log needs none."""
    if behind := [campaign.pk for campaign in campaigns if _needs_storing(campaign)]:
        transaction.on_commit(partial(jobs.start_long, store_indexes, *behind), robust=True)


@jobs.task
def store_indexes(*campaign_ids: int) -> None:
    for campaign in Campaign.objects.filter(pk__in=campaign_ids):
        with index_of(campaign, however_long=True) as index:
            if _needs_storing(campaign):
                _store(index, campaign)
