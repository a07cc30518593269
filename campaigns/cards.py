"""A card is a log entry together with the later entries that amend it."""

from collections.abc import Collection, Hashable, Iterable, Iterator, Set
from dataclasses import dataclass, field
from functools import cache
from operator import attrgetter
from typing import Any, Protocol, cast

import jinja2
from django.db.models import Q
from django.http import Http404
from django.template import engines
from django.template.backends.jinja2 import Jinja2
from markupsafe import Markup

from toolkit.text import LARGEST_INTEGER

from .fragments import remembered
from .games import BaseGame
from .models import Entry, Seat
from .models.log import EntryQuerySet, seen_by
from .prepared import prepared

PAGE = 20
RECENT_CARDS = 60


@dataclass
class Card:
    entry: Entry
    children: list["Card"] = field(default_factory=list)
    whole: "Card | None" = None
    """Of a card as one seat sees it: the same with nothing left out. For its offers, never to draw."""
    offers: frozenset[Hashable] = frozenset()
    """What that seat can do on it. `render_card` works them out."""

    def amended_by(self, kind: str) -> list[Entry]:
        """The amendments of one kind that still stand, oldest first."""
        return [child.entry for child in self.children if child.entry.kind == kind and not child.is_void]

    @property
    def is_void(self) -> bool:
        return any(child.entry.kind == "void" for child in self.children)

    @property
    def facts(self) -> dict[str, Any]:
        """The entry's data, as last corrected."""
        corrections = self.amended_by("correction")
        facts: dict[str, Any] = self.entry.data | corrections[-1].data if corrections else self.entry.data
        return facts

    def walk(self) -> Iterator["Card"]:
        yield self
        for child in self.children:
            yield from child.walk()


class Offering(Protocol):
    def on(self, card: Card, seat: Seat) -> Iterable[Hashable]:
        """Given the whole card. A template draws a control only for what this yields."""

    def outdated_by(self, kinds: Set[str], game: BaseGame) -> Q | None:
        """The cards that may offer something else after entries of these kinds, if there are any."""


_offering: Offering


def take_offers_from(offering: Offering) -> None:
    """Called at start-up by the app that has the acts."""
    global _offering
    _offering = offering


@dataclass(frozen=True)
class Page:
    cards: list[Card]
    more: bool
    gone: Collection[int] = ()
    """The numbers of cards that the seat has been shown, and may no longer see."""


def assemble(entries: Iterable[Entry]) -> list[Card]:
    """Each entry must follow the one that it amends, and is left out if that one is missing."""
    cards: dict[int | None, Card] = {}
    for entry in entries:
        if not entry.amends_id:
            cards[entry.pk] = Card(entry)
        elif parent := cards.get(entry.amends_id):
            cards[entry.pk] = Card(entry)
            parent.children.append(cards[entry.pk])
    return [card for card in cards.values() if not card.entry.amends_id]


# Asked by id alone, so that the database cannot choose to scan the campaign's whole log.
_entries_of = prepared(lambda roots: Entry.objects.filter(Q(pk__in=roots) | Q(root__in=roots)))
_amendments_of = prepared(lambda roots: Entry.objects.filter(root__in=roots))
_newest_roots = prepared(
    lambda seat, before: (
        Entry.objects.visible_to(seat).filter(root=None, number__lt=before).order_by("-number")[: PAGE + 1]
    )
)
_logged_since = prepared(
    lambda seat, after: Entry.objects.filter(
        seen_by(seat) | Q(kind="void"), campaign=seat.campaign_id, number__gt=after
    ).defer("text")
)
_numbered = prepared(lambda campaign, number: Entry.objects.filter(campaign=campaign, number=number))


def entries_on(root_ids: Iterable[int]) -> list[Entry]:
    """Every entry of these cards, whoever may see it."""
    return sorted(_entries_of(list(root_ids)), key=attrgetter("number"))


def seen_cards(entries: Iterable[Entry], seat: Seat) -> list[Card]:
    return _seen(assemble(entries), seat)


def _seen(cards: list[Card], seat: Seat) -> list[Card]:
    return [
        Card(card.entry, _seen(card.children, seat), card) for card in cards if card.entry.is_visible_to(seat)
    ]


def whole_card(entry: Entry) -> Card:
    """An entry with all that amends it, whoever may see that. For acts to judge by, never to draw."""
    return card_among(entries_on([entry.root_id or entry.pk]), entry)


def card_among(entries: list[Entry], entry: Entry) -> Card:
    (root,) = assemble(entries)
    return next(card for card in root.walk() if card.entry.pk == entry.pk)


def seen_entry(seat: Seat, number: int) -> Entry:
    for entry in _numbered(seat.campaign_id, number):
        if entry.is_visible_to(seat):
            return entry
    raise Http404


def page_of(entries: EntryQuerySet, seat: Seat, size: int = PAGE) -> Page:
    return _page(list(entries.filter(root=None)[: size + 1]), seat, size)


def _page(roots: list[Entry], seat: Seat, size: int) -> Page:
    amendments = sorted(_amendments_of([root.pk for root in roots[:size]]), key=attrgetter("number"))
    return Page(seen_cards([*roots[:size], *amendments], seat), more=len(roots) > size)


def newest_cards(seat: Seat, before: int | None = None) -> Page:
    return _page(_newest_roots(seat, before or LARGEST_INTEGER), seat, PAGE)


def cards_changed_since(seat: Seat, revision: int) -> Page:
    """New cards, and older ones that have been amended, taken back or may offer something else."""
    logged = _logged_since(seat, revision)
    amended = {entry.root_id or entry.pk for entry in logged if _is_news_to(entry, seat)}
    outdated: set[int] = set()
    if which := _offering.outdated_by({entry.kind for entry in logged}, seat.campaign.game):
        recent = Entry.objects.visible_to(seat).filter(root=None).order_by("-number")[:RECENT_CARDS]
        outdated.update(Entry.objects.filter(which, pk__in=recent).values_list("pk", flat=True))
    entries = entries_on(amended | outdated)
    gone = [entry.number for entry in entries if entry.pk in amended and not entry.is_visible_to(seat)]
    return Page(seen_cards(entries, seat), more=False, gone=gone)


def _is_news_to(entry: Entry, seat: Seat) -> bool:
    """Those who saw what is now taken back must hear of it too, so that their tables drop it."""
    was = entry.data.get("was_seen_by") if entry.kind == "void" else None
    return entry.is_visible_to(seat) or bool(
        was and Entry(audience=was["audience"], owner_id=was["seat"]).is_visible_to(seat)
    )


def render_card(card: Card, seat: Seat) -> Markup:
    """A card's template may read its entries and offers, the seat's role, and the game and its paths."""
    campaign, parts = seat.campaign, list(card.walk())
    for part in parts:
        part.offers = frozenset(_offering.on(part.whole or part, seat))
    return remembered(
        *((part.entry.pk, part.entry.at, part.entry.audience, part.offers) for part in parts),
        (seat.role, campaign.pk, campaign.path_prefix),
        caller=lambda: _drawing(campaign.game, card.entry.kind)(card, seat),
    )


@cache
def _drawing(game: BaseGame, kind: str) -> Any:
    """The `card` macro of the game's template for this kind of entry, or else of a shared one."""
    templates: jinja2.Environment = cast(Jinja2, engines["jinja2"]).env
    names = [
        game.template(f"cards/{kind}"),
        *(f"{package}/cards/{kind}.html" for package in ("campaigns", "journal", "rolls", "history")),
        "campaigns/cards/plain.html",
    ]
    return vars(templates.select_template(names).module)["card"]
