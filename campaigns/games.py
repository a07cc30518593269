"""What every package knows of a game. `games/game.py` adds the parts that each one asks it for."""

from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class BaseGame:
    key: str
    title: str
    guide: str
    """The game's word for whoever runs it."""
    persona: str
    """Its word for a player's part."""
    usual_difficulty: int

    def part(self, interface: type[T]) -> T:
        """A package declares what it needs of a game as a class, and finds the game's instance here."""
        return next(part for part in vars(self).values() if isinstance(part, interface))

    def template(self, name: str) -> str:
        return f"games/{self.key}/{name}.html"


GAMES: dict[str, BaseGame] = {}
"""Each game adds itself at start-up."""
