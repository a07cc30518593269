"""Where a page of the journal has come up: in the log and in recaps, as one seat can read them."""

from dataclasses import dataclass
from functools import lru_cache

from django.db.models import Count, Max, Min, Q

from campaigns.cards import Card
from campaigns.models import Seat
from journal.directory import Directory, Listing
from journal.linking import needs_capital
from rolls.models import Recap
from toolkit.words import as_lines

from .index import CAPITAL, as_list, link_sign, spoken_words
from .models import SearchRow
from .search import cards_of

NEWEST_CARDS = 5

recap_words = lru_cache(maxsize=256)(spoken_words)


@dataclass(frozen=True)
class Mentions:
    counts: dict[int | None, int]
    """Of cards, by their session's id."""
    recaps: set[int]
    """The ids of the sessions whose recaps tell of it."""
    newest: list[Card]


def _signs_of(page: Listing, seat: Seat) -> list[str]:
    """What `spoken_words` holds wherever one of its names leads to it."""
    directory = Directory(seat)
    phrases = (phrase for phrase in set(page.phrases()) if directory.spoken_of(phrase) is page)
    return [
        *(as_lines([CAPITAL + phrase[0]] if needs_capital(phrase) else phrase) for phrase in phrases),
        *{link_sign(name) for _, name in page.link_names() if directory.resolve(name) is page},
    ]


def mentioning(page: Listing, seat: Seat) -> Q:
    """Of `SearchRow`s. A persona's rolls count, by whatever name it made them."""
    signs = [("words__contains", sign) for sign in _signs_of(page, seat)]
    own = [("personas__contains", as_list([page.persona_id]))] if page.persona_id else []
    return Q(Q(pk__in=()), *own, *signs, _connector=Q.OR)


def mentions_of(page: Listing, seat: Seat) -> Mentions:
    rows = SearchRow.objects.visible_to(seat).filter(mentioning(page, seat))
    spans = list(rows.values_list("session_id").annotate(Count("pk"), Min("number"), Max("number")))
    signs, recaps = _signs_of(page, seat), Recap.objects.published(seat.campaign).values_list("pk", "text")
    newest = Q(pk__in=())
    for *_, first, last in sorted(spans, key=lambda span: span[3])[-NEWEST_CARDS:]:
        newest |= Q(number__range=(first, last))
    return Mentions(
        {session_id: count for session_id, count, *_ in spans},
        {pk for pk, text in recaps if any(sign in recap_words(text) for sign in signs)},
        cards_of(rows.filter(newest).order_by("-number")[:NEWEST_CARDS], seat),
    )
