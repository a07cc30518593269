"""Drawing a card for a seat. Its template is given a `CardView`, and holds no rule of its own."""

from collections.abc import Callable, Hashable, Iterable
from functools import cache, cached_property, lru_cache
from typing import Any, ClassVar, Generic, Protocol, TypeVar, cast

from django.db.models import Q
from django.template import engines
from django.template.backends.jinja2 import Jinja2
from markupsafe import Markup

from .cards import Card, Page, entries_on, seen_cards
from .entries import Void
from .entry_kinds import EntryData, kind_of, kinds_of
from .games import BaseGame
from .models import Entry, Seat
from .models.visibility import seen_by

D = TypeVar("D", bound=EntryData)
RECENT_CARDS = 60


class Linker(Protocol):
    """Draws words with links to the journal's pages that one seat may read."""

    @property
    def key(self) -> Hashable: ...
    def told(self, text: str) -> str: ...
    def line(self, text: str) -> Markup: ...
    def markdown(self, text: str, deeper: int = 0) -> Markup: ...
    def persona(self, persona_id: int | None, name: str) -> Markup: ...
    def page(self, note_id: int) -> Markup: ...


class CardView(Generic[D]):
    """A kind whose card has controls, or numbers to work out, has a subclass that names it as `draws`."""

    linker_for: ClassVar[Callable[[Seat], Linker]]
    """Set at start-up."""

    def __init_subclass__(cls, draws: tuple[type[EntryData], ...] = ()) -> None:
        _VIEWS.update(dict.fromkeys(draws, cls))

    def __init__(self, card: Card, seat: Seat, kind: type[D]) -> None:
        self.card, self.entry, self.kind = card, card.entry, kind
        self.seat, self.campaign = seat, seat.campaign
        self.parts = [view_of(child, seat) for child in card.children]
        self.can = self.offers(card.whole or card)

    def offers(self, whole: Card) -> dict[str, Hashable]:
        """Which controls to draw, by the acts' own checks. The template reads them as `view.can`.

        Nothing else in a view may depend on who holds the seat, or on more than the card: see `html`.
        """
        return {}

    @classmethod
    def changes_with(cls, game: BaseGame) -> Iterable[type[EntryData]]:
        """The kinds of entry, on other cards, after which this one may offer something else."""
        return ()

    @cached_property
    def data(self) -> D:
        return self.card.read(self.kind)

    @cached_property
    def links(self) -> Linker:
        return CardView.linker_for(self.seat)

    @property
    def void_labels(self) -> list[str]:
        return [void.read(Void).label for void in self.card.amended_by(Void)]

    @property
    def html(self) -> Markup:
        """Drawn once for all seats of one role that are offered the same, and read the same pages."""
        drawn = _drawn_as((self._key, self.seat.role, self.links.key, self.campaign.url("table")))
        if not drawn:
            drawn.append(Markup(macro_of(self.kind)(self)))
        return drawn[0]

    @property
    def _key(self) -> Hashable:
        entry = self.entry
        return entry.pk, entry.at, entry.audience, *self.can.values(), *(part._key for part in self.parts)


_VIEWS: dict[type[EntryData], type[CardView[Any]]] = {}


@lru_cache(maxsize=4096)
def _drawn_as(key: Hashable) -> list[Markup]:
    return []


@cache
def macro_of(kind: type[EntryData]) -> Any:
    return vars(cast(Jinja2, engines["jinja2"]).env.get_template(kind.template).module)["card"]


def view_of(card: Card, seat: Seat) -> CardView[Any]:
    kind = kind_of(card.entry, seat.campaign.game)
    return _VIEWS.get(kind, CardView)(card, seat, kind)


def render_card(card: Card, seat: Seat) -> Markup:
    return view_of(card, seat).html


def cards_changed_since(seat: Seat, revision: int) -> Page:
    """New cards, and older ones that have been amended, taken back or may offer something else."""
    logged = seat.campaign.entries.filter(seen_by(seat) | Q(kind=Void.kind), number__gt=revision).defer(
        "text"
    )
    amended = {entry.root_id or entry.pk for entry in logged if _is_news_to(entry, seat)}
    outdated: set[int] = set()
    if kinds := _outdated_by({entry.kind for entry in logged}, seat.campaign.game):
        recent = Entry.objects.visible_to(seat).filter(root=None).order_by("-number")[:RECENT_CARDS]
        outdated = {pk for pk, kind in recent.values_list("pk", "kind") if kind in kinds}
    entries = entries_on(amended | outdated)
    gone = [entry.number for entry in entries if entry.pk in amended and not entry.is_visible_to(seat)]
    return Page(seen_cards(entries, seat), more=False, gone=gone)


def _outdated_by(logged: set[str], game: BaseGame) -> set[str]:
    views = {name: _VIEWS.get(kind, CardView) for name, kind in kinds_of(game).items()}
    return {
        name for name, view in views.items() if any(kind.kind in logged for kind in view.changes_with(game))
    }


def _is_news_to(entry: Entry, seat: Seat) -> bool:
    """Those who saw what is now taken back must hear of it too, so that their tables drop it."""
    was = entry.read(Void).was_seen_by if entry.kind == Void.kind else None
    return entry.is_visible_to(seat) or bool(
        was and Entry(audience=was.audience, owner_id=was.seat).is_visible_to(seat)
    )
