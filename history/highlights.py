"""Which cards a recap tells of. They are picked in the index, so a session's other rolls are never read."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice

from campaigns.cards import Card
from campaigns.models import GameSession, Seat

from . import bits
from .index import index_of
from .search import cards_numbered
from .terms import GAMES_OWN, Facet
from .volumes import Index

TURNING_POINTS = 6
_TOLD = ("note", "handout", "fight", "award", "sheet", GAMES_OWN)


@dataclass(frozen=True)
class RecapCards:
    cards: list[Card]
    """Every part of them that stands, in order."""
    turning_points: set[int]
    """The numbers of the most dramatic rolls."""
    rollers: set[int]
    """The ids of the personas that rolled at all."""

    def of_kind(self, kind: str) -> list[Card]:
        return [card for card in self.cards if card.entry.kind == kind]


def recap_cards_of(session: GameSession, however_long: bool) -> RecapCards:
    """As a spectator saw them, whoever asks, because the whole table will read the recap."""
    onlooker = Seat(campaign=session.campaign, role=Seat.Role.SPECTATOR)
    with index_of(session.campaign, however_long=however_long) as index:
        seen, own = index.visible_to(onlooker), index.having(Facet.SESSION, session.pk)
        before, after = _gaps_around(own, seen & index.having(Facet.SESSION, None), seen)
        rollers = index.values(Facet.ROLLER, seen & own)
        turning_points = _turning_points(index, seen & own, rollers)
        # XP is often spent ahead of a session, while pencil marks are brought in after it.
        told = index.having(Facet.KIND, "pencil") & (own | after)
        for kind in _TOLD:
            told |= index.having(Facet.KIND, kind) & (before | own)
    cards = cards_numbered(onlooker, {*bits.ascending(told & seen), *turning_points})
    standing = {part.entry.number: part for card in cards for part in _standing(card)}
    return RecapCards([standing[number] for number in sorted(standing)], turning_points, rollers)


def _gaps_around(session: int, between_sessions: int, everything: int) -> tuple[int, int]:
    """Of the entries between sessions, those since the session before, and those until the next."""
    others = everything & ~between_sessions & ~session
    end = session.bit_length()
    earlier = bits.below(others, end)
    before = bits.below(between_sessions, end) >> earlier.bit_length() << earlier.bit_length()
    next_start = next(bits.ascending(others ^ earlier), everything.bit_length())
    start = next(bits.ascending(session), 0)
    return before, bits.below(between_sessions, next_start) >> start << start


def _turning_points(index: Index, among: int, rollers: set[int]) -> set[int]:
    """Everyone's best moment comes before anyone's second."""
    firsts = sum(
        1 << number
        for roller in rollers
        for number in islice(_by_weight(index, among & index.having(Facet.ROLLER, roller)), 1)
    )
    return set(islice(chain(_by_weight(index, firsts), _by_weight(index, among ^ firsts)), TURNING_POINTS))


def _by_weight(index: Index, among: int) -> Iterator[int]:
    """Of equals the later comes first, as an evening builds to its end."""
    for weight in sorted(index.values(Facet.WEIGHT, among), reverse=True):
        yield from bits.descending(index.having(Facet.WEIGHT, weight) & among)


def _standing(card: Card) -> Iterator[Card]:
    if not card.is_void:
        yield card
        for child in card.children:
            yield from _standing(child)
