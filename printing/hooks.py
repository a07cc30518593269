"""What printing asks of a game. Its templates are in `templates/games/<game>/paper/`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from campaigns.games import BaseGame
from personas.ledger_effects import Effect
from personas.models import Persona

from .documents import Printable

Counts = Mapping[str, int]


@dataclass(frozen=True)
class Mark:
    """Something that a player counts in pencil, and enters afterwards."""

    name: str
    label: str
    is_tick: bool = False
    for_guides: bool = False
    """What only a guide can do at the table, only a guide can bring back from paper."""


@dataclass(frozen=True)
class PaperHooks:
    printables: tuple[Printable, ...]
    """What only this game prints."""
    marks: tuple[Mark, ...]
    effect: Callable[[Persona, Counts, Counts, Counts], Effect]
    """What these marks do, given the balances as printed and before any marks came in. It may refuse."""
    check: Callable[[Persona, Counts, Counts], str]
    """Given the marks and the balances that they would leave, it refuses, or says what to watch for."""


def paper_hooks(game: BaseGame) -> PaperHooks:
    return game.part(PaperHooks)
