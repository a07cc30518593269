"""Which entries of a log have which terms, as the bits of integers."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from functools import reduce
from operator import or_
from typing import Any

from campaigns.cards import assemble
from campaigns.models import Campaign, Entry, Seat
from personas.models import LedgerLine

from .hooks import history_hooks
from .lines import lines_on_cards
from .terms import Facet, Term, parts_of, terms_of, words_in

# A word that is used once then costs the bits of one volume, not of the whole log.
VOLUME = 4096

Volume = dict[str, dict[Any, int]]
"""By facet, and then by value."""


@dataclass
class Index:
    """Its fields hold no class of ours, so that a stored copy outlives their names."""

    volumes: dict[int, Volume] = field(default_factory=dict)
    roots: dict[int, int] = field(default_factory=dict)
    """For each part that is drawn inside another card, that card's number."""
    through: int = 0
    through_at: datetime | None = None
    """The time of the last entry read. If the log now says otherwise, a backup has replaced it."""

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
        if not self.through_at:
            return not self.through
        return campaign.entries.filter(number=self.through, at=self.through_at).exists()

    def read_to(self, number: int, campaign: Campaign) -> None:
        while self.through < number:
            self._read(min(self.through + VOLUME, number), campaign)

    def _read(self, last: int, campaign: Campaign) -> None:
        """Take in the entries up to this one, and again the older cards that they amend."""
        read = lines_on_cards(campaign, self.through + 1, last)
        entries, hooks = [entry for entry in read if entry.on_table], history_hooks(campaign.game)
        personas = defaultdict(list)
        of_personas = [entry.pk for entry in entries if not entry.is_roll and entry.kind != "session"]
        lines = LedgerLine.objects.filter(entry__in=of_personas)
        for entry_id, persona_id in lines.values_list("entry", "persona"):
            personas[entry_id].append(persona_id)
        self._forget(entry for entry in entries if entry.number <= self.through)
        found: dict[int, dict[Term, int]] = defaultdict(lambda: defaultdict(int))
        for card in assemble(entries):
            for part, its_entries in parts_of(card):
                place = part.entry.number % VOLUME
                terms, bit = found[part.entry.number - place], 1 << place
                for term in terms_of(part, its_entries, hooks, personas):
                    terms[term] |= bit
                if part is not card:
                    self.roots[part.entry.number] = card.entry.number
        for start, terms in found.items():
            self._add(start, terms)
        self.through, self.through_at = last, read[-1].at if read else None

    def _add(self, start: int, terms: dict[Term, int]) -> None:
        """A text is split into words only here, once for all the entries that have it."""
        volume = self.volumes.setdefault(start, {facet.value: {} for facet in Facet})
        for (facet, value), bits in terms.items():
            values = volume[facet]
            for each in words_in(value) if facet is Facet.WORD else (value,):
                values[each] = values.get(each, 0) | bits

    def _forget(self, entries: Iterable[Entry]) -> None:
        stale: Counter[int] = Counter()
        for entry in entries:
            stale[entry.number - entry.number % VOLUME] |= 1 << entry.number % VOLUME
        for start, bits in stale.items():
            for values in self.volumes.get(start, {}).values():
                for value in [value for value, held in values.items() if held & bits]:
                    values[value] &= ~bits
