"""Finding cards in the log."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any

from campaigns.cards import Card, seen_cards
from campaigns.models import Seat
from campaigns.prepared import prepared

from . import bits
from .lines import on_cards_of
from .terms import Facet, words_in
from .volumes import Index

CARDS_A_PAGE = 20

_on_cards_numbered = prepared(
    lambda seat, numbers: on_cards_of(seat.campaign.entries.filter(number__in=numbers))
)


@dataclass(frozen=True)
class Query:
    words: str
    filters: Mapping[Facet, Any]

    def __bool__(self) -> bool:
        return bool(self.words or self.filters)


@dataclass(frozen=True)
class Hits:
    found: int
    """As bits."""
    roots: Mapping[int, int]

    def numbers(self, after: int | None = None, before: int | None = None) -> Iterator[int]:
        """Upwards from `after`, or else downwards. A part is left out if its whole card was found too."""
        if after is not None:
            numbers = bits.ascending(self.found ^ bits.below(self.found, after + 1))
        else:
            numbers = bits.descending(self.found if before is None else bits.below(self.found, before))
        return (each for each in numbers if each not in self.roots or not self.found >> self.roots[each] & 1)


@dataclass(frozen=True)
class Results:
    cards: list[Card]
    """Newest first."""
    newer: bool
    older: bool


def find(index: Index, seat: Seat, query: Query) -> Hits:
    found = index.visible_to(seat)
    for facet, value in query.filters.items():
        found &= index.having(facet, value)
    for word in set(words_in(query.words)):
        found = index.containing(word, found)
    return Hits(found, index.roots)


def results_of(hits: Hits, seat: Seat, after: int | None, before: int | None) -> Results:
    numbers = sorted(islice(hits.numbers(after, before), CARDS_A_PAGE), reverse=True)
    newer = bool(numbers) and any(hits.numbers(after=numbers[0]))
    older = bool(numbers) and any(hits.numbers(before=numbers[-1]))
    return Results(cards_numbered(seat, numbers), newer, older)


def cards_numbered(seat: Seat, numbers: Iterable[int]) -> list[Card]:
    """Read from the log, and through its rule of visibility again, whatever the index said."""
    wanted = list(numbers)
    entries = _on_cards_numbered(seat, wanted)
    whole = seen_cards(sorted(entries, key=lambda entry: entry.number), seat)
    parts = {part.entry.number: part for card in whole for part in card.walk()}
    return [parts[number] for number in wanted if number in parts]
