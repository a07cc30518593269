"""A card is a log entry together with the later entries that amend it."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from operator import attrgetter

from django.db.models import Q
from django.shortcuts import get_object_or_404

from .entries import CORRECTION, Void
from .entry_kinds import EntryData
from .models import Entry, Seat
from .models.log import D, EntryQuerySet

PAGE = 20


@dataclass
class Card:
    entry: Entry
    children: list["Card"] = field(default_factory=list)
    whole: "Card | None" = None
    """Of a card as one seat sees it: the same with nothing left out. For its offers, never to draw."""

    def amended_by(self, kind: type[EntryData]) -> list[Entry]:
        """The amendments of one kind that still stand, oldest first."""
        return [child.entry for child in self.children if child.entry.kind == kind.kind and not child.is_void]

    @property
    def is_void(self) -> bool:
        return any(child.entry.kind == Void.kind for child in self.children)

    @property
    def corrections(self) -> list[Entry]:
        return [
            child.entry for child in self.children if child.entry.kind == CORRECTION and not child.is_void
        ]

    def read(self, data_type: type[D]) -> D:
        """The entry's data, as last corrected."""
        corrected = corrections[-1].data if (corrections := self.corrections) else {}
        return data_type.model_validate(self.entry.data | corrected)

    def walk(self) -> Iterator["Card"]:
        yield self
        for child in self.children:
            yield from child.walk()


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


def entries_on(root_ids: Iterable[int]) -> list[Entry]:
    """Every entry of these cards, whoever may see it."""
    if not (roots := list(root_ids)):
        return []
    # Asked by id alone, so that the database cannot choose to scan the campaign's whole log.
    return sorted(Entry.objects.filter(Q(pk__in=roots) | Q(root__in=roots)), key=attrgetter("number"))


def seen_cards(entries: Iterable[Entry], seat: Seat) -> list[Card]:
    return _seen(assemble(entries), seat)


def _seen(cards: list[Card], seat: Seat) -> list[Card]:
    return [
        Card(card.entry, _seen(card.children, seat), card) for card in cards if card.entry.is_visible_to(seat)
    ]


def whole_card(entry: Entry) -> Card:
    """An entry with all that amends it, whoever may see that. For acts to judge by, never to draw."""
    (root,) = assemble(entries_on([entry.root_id or entry.pk]))
    return next(card for card in root.walk() if card.entry.pk == entry.pk)


def seen_entry(seat: Seat, number: int) -> Entry:
    return get_object_or_404(Entry.objects.visible_to(seat), number=number)


def page_of(entries: EntryQuerySet, seat: Seat, size: int = PAGE) -> Page:
    roots = list(entries.filter(root=None)[: size + 1])
    amendments = sorted(Entry.objects.filter(root__in=roots[:size]), key=attrgetter("number"))
    return Page(seen_cards([*roots[:size], *amendments], seat), more=len(roots) > size)


def newest_cards(seat: Seat, before: int | None = None) -> Page:
    seen = Entry.objects.visible_to(seat).order_by("-number")
    return page_of(seen.filter(number__lt=before) if before else seen, seat)
