"""What a player who was away should read before the next session."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.db.models import Exists, OuterRef

from campaigns.cards import Card
from campaigns.models import GameSession, Seat
from campaigns.views.home import HomePart, ToDo
from journal.directory import Directory, Listing
from journal.models import Version

from .models import SearchRow
from .search import cards_of, whole_cards_among

SESSIONS_BACK = 5
MOST_CARDS = 60


@dataclass(frozen=True)
class Missed:
    cards: list[Card]
    """Those of the kinds that a recap draws on, oldest first."""
    has_more: bool
    pages: list[Listing]
    """Those that were shared or changed, from the session's start until the next one's."""


def missed_sessions(seat: Seat, seats: Mapping[int, Seat]) -> HomePart:
    """Those since the last one that they came to."""
    if seat.role != Seat.Role.PLAYER:
        return HomePart((), {})
    ticked = GameSession.attendees.through.objects.filter(gamesession=OuterRef("pk"), seat=seat.pk)
    ended = seat.campaign.sessions.filter(ended_at__gt=seat.joined_at).order_by("-number")
    to_dos = []
    for number, came in ended.values_list("number", Exists(ticked))[:SESSIONS_BACK]:
        if came:
            break
        to_dos.append(ToDo(f"What you missed in Session {number}", seat.campaign.url("missed", number)))
    return HomePart(to_dos[::-1], {})


def missed_in(session: GameSession, seat: Seat) -> Missed:
    told = SearchRow.objects.visible_to(seat).filter(session_id=session.pk, is_in_recaps=True)
    cards = cards_of(whole_cards_among(told).order_by("number")[: MOST_CARDS + 1], seat)
    saves = Version.objects.filter(campaign=seat.campaign_id, at__gte=session.opened_at, is_news=True)
    if following := seat.campaign.sessions.filter(number=session.number + 1).first():
        saves = saves.filter(at__lt=following.opened_at)
    return Missed(
        [card for card in cards[:MOST_CARDS] if not card.is_void],
        len(cards) > MOST_CARDS,
        Directory(seat).among(saves.exclude(note=None).values_list("note", flat=True).distinct()),
    )
