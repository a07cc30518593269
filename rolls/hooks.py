"""The calling convention between the shared table and a game's dice.

A "choice" is the game's own text for something to roll, such as a skill. Every roll's data holds
"test" (its name), "choice" and "difficulty".
"""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Any

from campaigns.acts import Acting
from campaigns.cards import Card
from campaigns.games import BaseGame
from campaigns.models import Entry, Seat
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
class Undoable:
    """A kind of entry that rolls no dice, and that whoever made it can take back."""

    follows: str
    """What undoing it does, as the dialog says beforehand."""
    for_guides: bool = False
    has_words: Callable[[Entry], bool] = lambda entry: False
    """Whether it holds typed words, which then leave everyone else's log."""
    require: Callable[[Card, Seat], None] = lambda card, seat: None
    reverse: Callable[[Acting, Card], None] | None = None
    """In place of striking it out."""


@dataclass(frozen=True)
class TableHooks:
    """What `rolls/<game>/hooks.py` provides, as `HOOKS`."""

    choices: Callable[[Persona], dict[str, str]]
    """What can be asked of this persona, with its name."""
    preview: Callable[[Persona, Seat, str, int], RollPreview]
    roll: Callable[[Acting, Persona, str, int, RollMode], None]
    """Rolls a choice against a difficulty."""
    options_path: Callable[[Persona, str, int], str]
    """The dialog with that roll's options and physical dice. It must pass a `call` parameter on."""
    roll_again: Callable[[Acting, Persona, dict[str, Any], RollMode], None]
    """From the data of an earlier roll."""
    require_again: Callable[[Persona, Seat, dict[str, Any]], None]
    """Refuses whatever `roll_again` would, and rolls nothing."""
    roll_pool: Callable[[Acting, int, int, RollMode], None]
    """A number of dice against a difficulty, for no persona."""
    result: Callable[[Card], RollResult]
    correct: Callable[[Acting, Card, int], None]
    """Logs a "correction" that holds the facts of the same dice against another difficulty."""
    undoable: Mapping[str, Undoable]
    """By kind."""
    offers: Callable[[Card, Seat], Iterable[Hashable]]
    """What the game's own card templates find in `card.offers`."""
    offers_change_with: tuple[str, ...] = ()
    """The kinds of entry after which older cards may offer something else."""
    require_free_to_roll: Callable[[Persona], None] = lambda persona: None
    require_correctable: Callable[[Card, Seat], None] = lambda card, seat: None
    after_strike: Callable[[Acting, Card], None] = lambda acting, card: None
    """Takes back what a void entry did outside the ledger, or on other cards."""


@cache
def table_hooks(game: BaseGame) -> TableHooks:
    hooks: TableHooks = game.module("play.hooks").HOOKS
    return hooks
