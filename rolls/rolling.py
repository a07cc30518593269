"""Rolling a free pool of dice, and rolling a test again."""

from campaigns.acts import Turn, act
from campaigns.cards import Card, seen_entry, whole_card
from campaigns.models import Seat
from personas.access import playing_persona
from toolkit.refusals import NotAllowed, Refusal

from .dice import Manner
from .hooks import table_hooks

LARGEST_POOL = 30


@act
def roll_pool(turn: Turn, pool: int, difficulty: int, manner: Manner) -> None:
    table_hooks(turn.campaign.game).roll_pool(turn, pool, difficulty, manner)


def require_repeatable(card: Card, seat: Seat) -> None:
    roll = card.facts
    if not card.entry.is_roll or "choice" not in roll:
        raise Refusal("That cannot be rolled again from here.")
    if roll["persona"]:
        table_hooks(seat.campaign.game).require_again(playing_persona(seat, roll["persona"]), seat, roll)
    elif card.entry.owner_id != seat.pk and not seat.is_guide:
        raise NotAllowed("That is another player's roll.")


@act
def roll_again(turn: Turn, number: int, manner: Manner) -> None:
    """The same test with new dice, and no less secret than it was."""
    card, hooks = whole_card(seen_entry(turn.seat, number)), table_hooks(turn.campaign.game)
    require_repeatable(card, turn.seat)
    roll, manner = card.facts, manner.at_least(card.facts["secrecy"])
    if roll["persona"]:
        hooks.roll_again(turn, playing_persona(turn.seat, roll["persona"]), roll, manner)
    else:
        hooks.roll_pool(turn, int(roll["choice"]), roll["difficulty"], manner)
