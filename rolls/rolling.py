"""Rolling a free pool of dice, and rolling a test again."""

from collections.abc import Callable

from campaigns.acts import Act, act
from campaigns.cards import Card, seen_entry, whole_card
from campaigns.models import Seat
from personas.access import playing_persona
from toolkit.refusals import NotAllowed, Refusal

from .dice import RollMode
from .entries import RollData
from .hooks import table_hooks

LARGEST_POOL = 30


@act
def roll_pool(act: Act, pool: int, difficulty: int, mode: RollMode) -> None:
    table_hooks(act.campaign.game).roll_pool(act, pool, difficulty, mode)


def require_repeatable(card: Card, seat: Seat) -> Callable[[Act, RollMode], None]:
    """Returns what would roll it again."""
    hooks = table_hooks(seat.campaign.game)
    if not card.entry.is_roll or not (roll := card.read(RollData)).choice:
        raise Refusal("That cannot be rolled again from here.")
    if roll.persona:
        return hooks.roll_again(playing_persona(seat, roll.persona), seat, card)
    if card.entry.owner_id != seat.pk and not seat.is_guide:
        raise NotAllowed("That is another player's roll.")
    return lambda act, mode: hooks.roll_pool(act, int(roll.choice), roll.difficulty or 0, mode)


@act
def roll_again(act: Act, number: int, mode: RollMode) -> None:
    """The same test with new dice, and no less secret than it was."""
    card = whole_card(seen_entry(act.seat, number))
    require_repeatable(card, act.seat)(act, mode.at_least(card.read(RollData).secrecy))
