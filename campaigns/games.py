"""The one table of games. A game's code lives in `<app>/<key>/`, and its pages in `templates/<key>/`."""

from dataclasses import dataclass
from importlib import import_module
from types import ModuleType


@dataclass(frozen=True)
class BaseGame:
    key: str
    title: str
    guide: str
    """The game's word for whoever runs it."""
    persona: str
    """Its word for a player's part."""
    usual_difficulty: int

    def module(self, name: str) -> ModuleType:
        return import_module(f"games.{self.key}.{name}")

    def template(self, name: str) -> str:
        return f"games/{self.key}/{name}.html"


GAMES = {
    game.key: game
    for game in [
        BaseGame("geoza", "Geoza", guide="Mythguide", persona="persona", usual_difficulty=7),
        BaseGame("gieden", "Gieden", guide="Game Master", persona="character", usual_difficulty=6),
    ]
}
