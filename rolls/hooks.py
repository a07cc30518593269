"""What the table asks of a game. A "choice" is the game's own text for something to roll, such as a skill."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from campaigns.acts import Act
from campaigns.cards import Card
from campaigns.entry_kinds import EntryData
from campaigns.games import BaseGame
from campaigns.models import Seat
from personas.models import Persona

from .dice import RollMode


@dataclass(frozen=True)
class RollPreview:
    """A test before its dice."""

    name: str
    dice: str
    """As a sheet's button writes it."""
    chance: Fraction
    obstacle: str = ""
    is_barred: bool = False
    """No option lifts the obstacle."""


@dataclass(frozen=True)
class RollResult:
    """A roll as it stands now."""

    words: str
    succeeded: bool
    rank: tuple[int, ...]
    """In an opposed test, the higher wins."""


@dataclass(frozen=True)
class TableHooks:
    choices: Callable[[Persona], dict[str, str]]
    """What can be asked of this persona, with its name."""
    preview: Callable[[Persona, Seat, str, int], RollPreview]
    roll: Callable[[Act, Persona, str, int, RollMode], None]
    """A choice against a difficulty. The route `<game>-roll` takes those as "test" and "difficulty" too."""
    roll_again: Callable[[Persona, Seat, Card], Callable[[Act, RollMode], None]]
    """Refuses, or returns what would roll that card's test again."""
    roll_pool: Callable[[Act, int, int, RollMode], None]
    """A number of dice against a difficulty, for no persona."""
    result: Callable[[Card], RollResult]
    correct: Callable[[Act, Card, int], None]
    """Logs a "correction" that holds the facts of the same dice against another difficulty."""
    offers_change_with: tuple[type[EntryData], ...] = ()
    """The kinds of entry after which older cards may offer something else."""
    require_free_to_roll: Callable[[Persona], None] = lambda persona: None
    require_correctable: Callable[[Card, Seat], None] = lambda card, seat: None
    after_strike: Callable[[Act, Card], None] = lambda act, card: None
    """Takes back what a void entry did outside the ledger, or on other cards."""


def table_hooks(game: BaseGame) -> TableHooks:
    return game.part(TableHooks)
