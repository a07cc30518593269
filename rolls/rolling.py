"""Rolling a free pool of dice, and rolling a test again."""

from campaigns.acts import Acting, act
from campaigns.cards import Card, seen_entry, whole_card
from campaigns.models import Seat
from personas.access import playing_persona
from personas.entries import persona_id_in
from toolkit.refusals import NotAllowed, Refusal

from .dice import RollMode
from .entries import RollData
from .hooks import table_hooks

LARGEST_POOL = 30


@act
def roll_pool(acting: Acting, pool: int, difficulty: int, mode: RollMode) -> None:
    table_hooks(acting.campaign.game).roll_pool(acting, pool, difficulty, mode)


def require_repeatable(card: Card, seat: Seat) -> None:
    if not card.entry.is_roll or not card.read(RollData).choice:
        raise Refusal("That cannot be rolled again from here.")
    if persona_id := persona_id_in(card.entry):
        table_hooks(seat.campaign.game).require_again(playing_persona(seat, persona_id), seat, card)
    elif card.entry.owner_id != seat.pk and not seat.is_guide:
        raise NotAllowed("That is another player's roll.")


@act
def roll_again(acting: Acting, number: int, mode: RollMode) -> None:
    """The same test with new dice, and no less secret than it was."""
    card, hooks = whole_card(seen_entry(acting.seat, number)), table_hooks(acting.campaign.game)
    require_repeatable(card, acting.seat)
    roll = card.read(RollData)
    if roll.persona:
        hooks.roll_again(
            acting, playing_persona(acting.seat, roll.persona), card, mode.at_least(roll.secrecy)
        )
    else:
        hooks.roll_pool(acting, int(roll.choice), roll.difficulty or 0, mode.at_least(roll.secrecy))
