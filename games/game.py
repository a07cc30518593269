"""All that a game provides."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.urls import URLPattern

from campaigns.games import GAMES, BaseGame
from campaigns.models import Seat
from history.hooks import HistoryHooks
from personas.hooks import PersonaHooks
from printing.hooks import PaperHooks
from rolls.fights.hooks import FightHooks
from rolls.hooks import TableHooks


@dataclass(frozen=True, eq=False)
class Game(BaseGame):
    personas: PersonaHooks[Any, Any]
    table: TableHooks
    fights: FightHooks
    history: HistoryHooks
    paper: PaperHooks
    demo_title: str
    play_demo: Callable[[Seat, list[Seat]], None]
    """Plays a sample campaign, from the guide's seat and four players'."""
    routes: list[URLPattern]
    """They lie under /c/<campaign>/<key>/, and answer only for this game's campaigns."""

    def register(self) -> None:
        GAMES[self.key] = self
        INSTALLED.append(self)


INSTALLED: list[Game] = []
