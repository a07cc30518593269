"""What each card offers a seat, by the same checks that its acts make."""

from collections.abc import Collection, Hashable, Iterator

from campaigns.cards import Card
from campaigns.games import Game
from campaigns.models import Seat
from campaigns.refusals import obstacle

from . import calls
from .games import table_hooks
from .mistakes import require_own_roll


class TableOffers:
    def on(self, card: Card, seat: Seat) -> Iterator[Hashable]:
        entry = card.entry
        if entry.kind == "call":
            yield from calls.offers_on(card, seat)
        if seat.plays and entry.is_roll and not obstacle(require_own_roll, card, seat):
            yield "menu"
        yield from table_hooks(seat.campaign.game).offers(card, seat)

    def changes_with(self, game: Game) -> Collection[str]:
        return "session", "status", *table_hooks(game).offers_change_with
