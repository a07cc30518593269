"""Which cards a recap tells of. They are picked in the search table, so that no others are read."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import Max, Min, Q

from campaigns.cards import Card
from campaigns.entry_kinds import EntryData
from campaigns.models import Entry, GameSession, Seat
from personas.entries import PencilMarks
from toolkit.text import LARGEST_INTEGER

from .models import SearchRow
from .search import cards_of, matching

TURNING_POINTS = 6


@dataclass(frozen=True)
class RecapCards:
    cards: list[Card]
    """Every part of them that stands, in order."""
    turning_points: set[int]
    """The numbers of the rolls that stand out most."""
    rollers: set[int]
    """The ids of the personas that rolled at all."""

    def of_kind(self, kind: type[EntryData]) -> list[Card]:
        return [card for card in self.cards if card.entry.kind == kind.kind]


def recap_cards_of(session: GameSession) -> RecapCards:
    """As a spectator saw them, whoever asks, because the whole table will read the recap."""
    onlooker = Seat(campaign=session.campaign, role=Seat.Role.SPECTATOR)
    seen, own = SearchRow.objects.visible_to(onlooker), Q(session_id=session.pk)
    # Of equals the later comes first, as an evening builds to its end.
    rolls = seen.filter(own, roller_id__isnull=False).order_by("-weight", "-number")
    best: dict[Any, list[int]] = defaultdict(list)
    ranked = []
    for place, (roller, number, weight) in enumerate(rolls.values_list("roller_id", "number", "weight")):
        # Everyone's best moment comes before anyone's second.
        ranked += [(bool(best[roller]), place, number)] if weight else []
        best[roller].append(number)
    turning_points = {number for *_, number in sorted(ranked)[:TURNING_POINTS]}

    # XP is often spent ahead of a session, while pencil marks are brought in after it.
    earliest, first, last, latest = _numbers_around(session)
    near = seen.filter(own | Q(session_id=None), number__range=(earliest, latest))
    told = Q(is_in_recaps=True, number__lte=last) | Q(matching(kind=PencilMarks.kind), number__gte=first)
    cards = cards_of(near.filter(told | Q(number__in=turning_points)), onlooker)
    standing = {part.entry.number: part for card in cards for part in _standing(card)}
    return RecapCards([standing[number] for number in sorted(standing)], turning_points, set(best))


def _numbers_around(session: GameSession) -> tuple[int, int, int, int]:
    """Of the last entry of the session before, this one's first and last, and the next one's first."""
    near = session.campaign.sessions.filter(number__range=(session.number - 1, session.number + 1))
    by_session = Entry.objects.filter(session__in=near).values_list("session__number")
    spans = by_session.annotate(Min("number"), Max("number"))
    firsts, lasts = ({span[0]: span[end] for span in spans} for end in (1, 2))
    first, latest = (firsts.get(session.number + step, LARGEST_INTEGER) for step in (0, 1))
    return lasts.get(session.number - 1, 0), first, lasts.get(session.number, 0), latest


def _standing(card: Card) -> Iterator[Card]:
    if not card.is_void:
        yield card
        for child in card.children:
            yield from _standing(child)
