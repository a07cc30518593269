"""A card is a log entry together with the later entries that amend it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from operator import attrgetter
from typing import Any, cast

import jinja2
from django.db.models import Q
from django.http import Http404
from django.template import engines
from django.template.backends.jinja2 import Jinja2
from markupsafe import Markup

from .formats import LARGEST_INTEGER
from .fragments import remembered
from .games import Game
from .models import Entry, Seat
from .models.log import EntryQuerySet
from .prepared import prepared

PAGE = 20
RECENT_ENTRIES = 100


@dataclass
class Card:
    entry: Entry
    children: list["Card"] = field(default_factory=list)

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


@dataclass(frozen=True)
class Page:
    cards: list[Card]
    more: bool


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
    lambda seat, after: Entry.objects.visible_to(seat).filter(number__gt=after).only("root", "kind")
)
_numbered = prepared(lambda campaign, number: Entry.objects.filter(campaign=campaign, number=number))


def entries_on(root_ids: Iterable[int]) -> list[Entry]:
    """Every entry of these cards, whoever may see it."""
    return sorted(_entries_of(list(root_ids)), key=attrgetter("number"))


def seen_cards(entries: Iterable[Entry], seat: Seat) -> list[Card]:
    return assemble(entry for entry in entries if entry.is_visible_to(seat))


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


def cards_changed_since(seat: Seat, revision: int) -> list[Card]:
    """New cards, and older ones that have been amended."""
    logged = _logged_since(seat, revision)
    if any(entry.kind == "session" for entry in logged):
        # What a card offers depends on which session is open.
        logged = _logged_since(seat, revision - RECENT_ENTRIES)
    return seen_cards(entries_on({entry.root_id or entry.pk for entry in logged}), seat)


def render_card(card: Card, seat: Seat) -> Markup:
    """A card's template may read its entries, the seat's `viewpoint`, and this much of the campaign."""
    campaign, entries = seat.campaign, [part.entry for part in card.walk()]
    return remembered(
        *((entry.pk, entry.at, entry.audience) for entry in entries),
        viewpoint(seat, entries),
        (campaign.pk, campaign.open_session_id, campaign.archived, campaign.path_prefix),
        caller=lambda: _drawing(campaign.game, card.entry.kind)(card, seat),
    )


def viewpoint(seat: Seat, entries: list[Entry]) -> tuple[object, ...]:
    """Seats with equal viewpoints are sent the same HTML, which is drawn once.

    An entry that addresses seats other than its owner's lists them in its data, as "seats".
    """
    involved = any(entry.owner_id == seat.pk or seat.pk in entry.data.get("seats", ()) for entry in entries)
    return seat.role, involved and seat.pk


@cache
def _drawing(game: Game, kind: str) -> Any:
    """The `card` macro of the game's template for this kind of entry, or else of a shared one."""
    templates: jinja2.Environment = cast(Jinja2, engines["jinja2"]).env
    names = [game.template(f"cards/{kind}"), f"cards/{kind}.html", "cards/plain.html"]
    return vars(templates.select_template(names).module)["card"]
