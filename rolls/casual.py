"""Small acts that any player can make at the table."""

from campaigns.acts import Turn, act
from campaigns.cards import seen_entry, whole_card
from campaigns.models import Audience
from campaigns.refusals import NotAllowed, Refusal
from personas.access import playing_persona

from .dice import Manner
from .games import table_hooks

LARGEST_POOL = 30


@act
def add_note(turn: Turn, text: str, private: bool = False) -> None:
    turn.log("note", text, {"who": str(turn.seat)}, audience=Audience.PRIVATE if private else Audience.TABLE)


@act
def roll_pool(turn: Turn, pool: int, difficulty: int, manner: Manner) -> None:
    table_hooks(turn.campaign.game).roll_pool(turn, pool, difficulty, manner)


@act
def roll_again(turn: Turn, number: int, manner: Manner) -> None:
    """The same test with new dice, and no less secret than it was."""
    earlier = seen_entry(turn.seat, number)
    if not earlier.is_roll or "choice" not in earlier.data:
        raise Refusal("That cannot be rolled again from here.")
    roll, hooks = whole_card(earlier).facts, table_hooks(turn.campaign.game)
    manner = manner.at_least(roll["secrecy"])
    if roll["persona"]:
        hooks.roll_again(turn, playing_persona(turn.seat, roll["persona"]), roll, manner)
    elif earlier.owner_id == turn.seat.pk or turn.seat.is_guide:
        hooks.roll_pool(turn, int(roll["choice"]), roll["difficulty"], manner)
    else:
        raise NotAllowed("That is another player's roll.")
