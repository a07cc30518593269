"""A card is a log entry together with the later entries that amend it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from typing import Any, cast

import jinja2
from django.template import engines
from django.template.backends.jinja2 import Jinja2
from markupsafe import Markup

from .games import Game
from .models import Entry, Seat
from .models.log import EntryQuerySet

PAGE = 30


@dataclass
class Card:
    entry: Entry
    amendments: list[Entry] = field(default_factory=list)

    def amended_by(self, kind: str) -> list[Entry]:
        return [amendment for amendment in self.amendments if amendment.kind == kind]


@dataclass(frozen=True)
class Page:
    cards: list[Card]
    more: bool


def cards_of(roots: Iterable[Entry]) -> list[Card]:
    cards = {root.pk: Card(root) for root in roots}
    for amendment in Entry.objects.filter(amends__in=list(cards)).order_by("number"):
        cards[cast(int, amendment.amends_id)].amendments.append(amendment)
    return list(cards.values())


def page_of(entries: EntryQuerySet, size: int = PAGE) -> Page:
    roots = list(entries.filter(amends=None)[: size + 1])
    return Page(cards_of(roots[:size]), more=len(roots) > size)


def newest_cards(seat: Seat, before: int | None = None) -> Page:
    entries = Entry.objects.visible_to(seat).order_by("-number")
    return page_of(entries.filter(number__lt=before) if before else entries)


def cards_changed_since(seat: Seat, revision: int) -> list[Card]:
    """New cards, and older ones that have been amended."""
    visible = Entry.objects.visible_to(seat)
    changed = visible.filter(number__gt=revision).values_list("pk", "amends")
    return cards_of(visible.filter(pk__in={amends or pk for pk, amends in changed}))


def render_card(card: Card, seat: Seat) -> Markup:
    """What it draws may depend on the seat only as far as `viewpoint` does."""
    return Markup(_drawing(seat.campaign.game, card.entry.kind)(card, seat))


def viewpoint(seat: Seat, cards: list[Card]) -> tuple[object, ...]:
    """Seats with equal viewpoints are sent the same HTML, which is drawn once."""
    return seat.role, *(card.entry.owner_id == seat.pk for card in cards)


@cache
def _drawing(game: Game, kind: str) -> Any:
    """The `card` macro of the game's template for this kind of entry, or else of a shared one."""
    templates: jinja2.Environment = cast(Jinja2, engines["jinja2"]).env
    names = [game.template(f"cards/{kind}"), f"cards/{kind}.html", "cards/plain.html"]
    return vars(templates.select_template(names).module)["card"]
