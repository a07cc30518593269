"""An index of a campaign's log, for searches and statistics: which entries have which terms.

It is worked out from the log alone, when someone reads it, so a roll pays nothing for it and no
backup holds it. It lives in memory, reads only what was logged since last time, and leaves a copy
on disk for the next process. It answers alike on SQLite and PostgreSQL, and for any mix of filters.
"""

import threading
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import lru_cache, partial, reduce
from operator import or_
from typing import Any

from django.db import transaction

from campaigns import disk_cache, jobs
from campaigns.cards import assemble, entries_on
from campaigns.models import Campaign, Entry, Seat
from personas.models import LedgerLine

from .games import memory_hooks
from .terms import Facet, parts_of, terms_of

# A word that is used once then costs the bits of one volume, not of the whole log.
VOLUME = 4096
SAVE_EVERY = 500
CAMPAIGNS_IN_MEMORY = 16

_NEVER = datetime.fromtimestamp(0, UTC)

Volume = dict[Facet, dict[Any, int]]


@dataclass
class Index:
    volumes: dict[int, Volume] = field(default_factory=dict)
    roots: dict[int, int] = field(default_factory=dict)
    """For each part that is drawn inside another card, that card's number."""
    through: int = 0
    through_at: datetime = _NEVER
    """The time of the last entry read. If the log now says otherwise, a backup has replaced it."""
    unsaved: int = 0

    def having(self, facet: Facet, value: object) -> int:
        return sum(volume[facet].get(value, 0) << start for start, volume in self.volumes.items())

    def containing(self, word: str, among: int) -> int:
        """Those that have the word, whole or inside a longer one."""
        found = 0
        for start, volume in self.volumes.items():
            if (among >> start) & ((1 << VOLUME) - 1):
                holders = [bits for held, bits in volume[Facet.WORD].items() if word in held]
                found |= reduce(or_, holders, 0) << start
        return found & among

    def counts(self, facet: Facet, among: int) -> Counter[Any]:
        counts: Counter[Any] = Counter()
        for start, volume in self.volumes.items():
            if within := (among >> start) & ((1 << VOLUME) - 1):
                for value, bits in volume[facet].items():
                    if shared := bits & within:
                        counts[value] += shared.bit_count()
        return counts

    def values(self, facet: Facet, among: int) -> set[Any]:
        found: set[Any] = set()
        for start, volume in self.volumes.items():
            within, values = among >> start, volume[facet]
            found.update(value for value in values.keys() - found if values[value] & within)
        return found

    def visible_to(self, seat: Seat) -> int:
        audiences = {audience for volume in self.volumes.values() for audience in volume[Facet.AUDIENCE]}
        return sum(
            self.having(Facet.AUDIENCE, (audience, owner_id))
            for audience, owner_id in audiences
            if Entry(audience=audience, owner_id=owner_id).is_visible_to(seat)
        )

    def describes(self, campaign: Campaign) -> bool:
        return campaign.entries.filter(number=self.through, at=self.through_at).exists()

    def read_on(self, campaign: Campaign) -> None:
        """Take in the next entries, and again the older cards that they amend."""
        last = min(self.through + VOLUME, campaign.revision)
        new = list(campaign.entries.filter(number__range=(self.through + 1, last)).order_by("number"))
        amended = {entry.root_id for entry in new if entry.root_id} - {entry.pk for entry in new}
        old = [entry for entry in entries_on(amended) if entry.number <= self.through]
        entries, hooks = [entry for entry in old + new if entry.on_table], memory_hooks(campaign.game)
        personas = defaultdict(list)
        lines = LedgerLine.objects.filter(entry__in=[entry.pk for entry in entries if not entry.is_roll])
        for entry_id, persona_id in lines.values_list("entry", "persona"):
            personas[entry_id].append(persona_id)
        self._forget(old)
        for card in assemble(entries):
            for part, its_entries in parts_of(card):
                volume, bit = self._place_of(part.entry)
                for facet, value in terms_of(part, its_entries, hooks, personas):
                    values = volume[facet]
                    values[value] = values.get(value, 0) | bit
                if part is not card:
                    self.roots[part.entry.number] = card.entry.number
        self.through, self.through_at = last, new[-1].at if new else _NEVER
        self.unsaved += len(new)

    def _place_of(self, entry: Entry) -> tuple[Volume, int]:
        place = entry.number % VOLUME
        if (start := entry.number - place) not in self.volumes:
            self.volumes[start] = {facet: {} for facet in Facet}
        return self.volumes[start], 1 << place

    def _forget(self, entries: list[Entry]) -> None:
        stale: Counter[int] = Counter()
        for entry in entries:
            stale[entry.number - entry.number % VOLUME] |= 1 << entry.number % VOLUME
        for start, bits in stale.items():
            for values in self.volumes.get(start, {}).values():
                for value in [value for value, held in values.items() if held & bits]:
                    values[value] &= ~bits


@dataclass
class _Shelved:
    index: Index = field(default_factory=Index)
    lock: threading.Lock = field(default_factory=threading.Lock)


@lru_cache(maxsize=CAMPAIGNS_IN_MEMORY)
def _shelved(campaign_id: int) -> _Shelved:
    return _Shelved()


@contextmanager
def index_of(campaign: Campaign) -> Iterator[Index]:
    """Up to the campaign's revision, and no other thread's until the block ends."""
    shelved = _shelved(campaign.pk)
    with shelved.lock:
        if not shelved.index.describes(campaign):
            saved = disk_cache.load(campaign)
            shelved.index = saved if saved and saved.describes(campaign) else Index()
        index = shelved.index
        while index.through < campaign.revision:
            index.read_on(campaign)
        if index.unsaved >= SAVE_EVERY:
            index.unsaved = 0
            disk_cache.save(campaign, index)
        yield index


def keep_up(campaign: Campaign) -> None:
    """So that a group's first search does not wait for years of play to be read. A short log needs none."""
    if campaign.revision >= SAVE_EVERY:
        transaction.on_commit(partial(jobs.start, _read_through, campaign.pk), robust=True)


@jobs.task
def _read_through(campaign_id: int) -> None:
    with index_of(Campaign.objects.get(pk=campaign_id)):
        pass
