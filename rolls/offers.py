"""What each card offers a seat, by the same checks that its acts make."""

from collections.abc import Hashable, Iterator, Set

from django.db.models import Q

from campaigns.cards import Card
from campaigns.games import BaseGame
from campaigns.models import Seat
from toolkit.refusals import obstacle

from . import calls
from .corrections import require_own_roll
from .hooks import table_hooks


class TableOffers:
    def on(self, card: Card, seat: Seat) -> Iterator[Hashable]:
        entry = card.entry
        if entry.kind == "call":
            yield from calls.offers_on(card, seat)
        if seat.plays and entry.is_roll and not obstacle(require_own_roll, card, seat):
            yield "menu"
        yield from table_hooks(seat.campaign.game).offers(card, seat)

    def outdated_by(self, kinds: Set[str], game: BaseGame) -> Q | None:
        if not kinds.isdisjoint(("session", "status", *table_hooks(game).offers_change_with)):
            return Q(kind="call") | Q(roll__isnull=False)
        # A new skill may let someone answer.
        return Q(kind="call") if "sheet" in kinds else None
