from campaigns.games import GAMES

from .library import LibraryItem
from .personas import LedgerLine, Persona, Portrait

for _game in GAMES.values():
    _game.module("models")

__all__ = ["LedgerLine", "LibraryItem", "Persona", "Portrait"]
