"""Where a page of the journal has come up: in the log and in recaps, as one seat can read them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from operator import or_
from typing import Any, NamedTuple

from django.db.models import Count, F, Max, Min, Q, TextField, Value
from django.db.models.functions import Replace
from django.db.models.lookups import Contains

from campaigns.cards import Card
from campaigns.models import Seat
from journal.directory import Directory, Listing
from journal.linking import needs_capital
from rolls.entries import SessionChange
from rolls.models import Recap
from toolkit.words import as_lines

from .index import CAPITAL, as_list, link_sign, spoken_words
from .models import SearchRow
from .recaps import RecapPublished
from .search import cards_of, whole_cards_among

NEWEST_CARDS = 5
MOST_LONGER_NAMES = 12

recap_words = lru_cache(maxsize=256)(spoken_words)


@dataclass(frozen=True)
class Mentions:
    counts: dict[int | None, int]
    """Of cards, by their session's id."""
    recaps: set[int]
    """The ids of the sessions whose recaps tell of it."""
    newest: list[Card]


class _Sign(NamedTuple):
    """What `spoken_words` holds wherever one of a page's names leads to it."""

    words: str
    phrase: str = ""
    longer: Sequence[str] = ()
    """Other pages' names that hold the phrase. It must also stand outside them."""

    def is_in(self, spoken: str) -> bool:
        return self.words in spoken and self.phrase in reduce(_without, self.longer, spoken)

    def as_filter(self) -> Q:
        outside: Any = F("words")
        for name in self.longer:
            outside = Replace(outside, Value(name), Value("\n\n"), output_field=TextField())
        return Q(words__contains=self.words) & (Q(Contains(outside, self.phrase)) if self.longer else Q())


def _without(spoken: str, name: str) -> str:
    return spoken.replace(name, "\n\n")


def _signs_of(page: Listing, seat: Seat) -> Iterator[_Sign]:
    directory = Directory(seat)
    for phrase in (each for each in set(page.phrases()) if directory.spoken_of(each) is page):
        others = [name for name in directory.names_around(phrase) if directory.spoken_of(name) is not page]
        words = as_lines([CAPITAL + phrase[0]] if needs_capital(phrase) else phrase)
        yield _Sign(words, as_lines(phrase), list(map(as_lines, others[:MOST_LONGER_NAMES])))
    yield from map(
        _Sign, {link_sign(name) for _, name in page.link_names() if directory.resolve(name) is page}
    )


def mentioning(page: Listing, seat: Seat) -> Q:
    """Of `SearchRow`s. A persona's rolls count, by whatever name it made them."""
    own = Q(personas__contains=as_list([page.persona_id])) if page.persona_id else Q(pk__in=())
    # These only repeat a session's title.
    headings = [Q(kinds__startswith=as_list([kind])) for kind in (SessionChange.kind, RecapPublished.kind)]
    return reduce(or_, (sign.as_filter() for sign in _signs_of(page, seat)), own) & ~reduce(or_, headings)


def mentions_of(page: Listing, seat: Seat) -> Mentions:
    rows = SearchRow.objects.visible_to(seat).filter(mentioning(page, seat))
    spans = list(rows.values_list("session_id").annotate(Count("pk"), Min("number"), Max("number")))
    signs = list(_signs_of(page, seat))
    recaps = Recap.objects.published(seat.campaign).values_list("pk", "text")
    newest = Q(pk__in=())
    for *_, first, last in sorted(spans, key=lambda span: span[3])[-NEWEST_CARDS:]:
        newest |= Q(number__range=(first, last))
    return Mentions(
        {session_id: count for session_id, count, *_ in spans},
        {pk for pk, text in recaps if any(sign.is_in(recap_words(text)) for sign in signs)},
        cards_of(whole_cards_among(rows.filter(newest)).order_by("-number")[:NEWEST_CARDS], seat),
    )
