"""The calling convention between the turn order and a game."""

from collections.abc import Sequence
from functools import cache

from campaigns.acts import Turn
from campaigns.games import Game
from campaigns.models import Entry, Seat
from personas.models import Persona

from ..dice import Manner


class Fighting:
    """What `rolls/<game>/fighting.py` provides, as `FIGHTING`.

    The pane includes the game's `fighter.html`, `fight_notices.html` and `fight_tools.html`, if it has them.
    """

    rolls_initiative = False
    """If so, an "initiative" entry tells who has joined, and `initiative.html` takes physical dice."""

    def initiative(self, turn: Turn, persona: Persona, manner: Manner) -> int:
        """The highest goes first. It may be called within `turn.in_bulk`."""
        raise NotImplementedError

    def is_down(self, persona: Persona) -> bool:
        """If so, it takes no turn, and rounds do not count for it."""
        return False

    def require_round_over(self, personas: Sequence[Persona]) -> None:
        """Refuses while any of these has something to do before the round can end."""

    def end_round(self, turn: Turn, ending: Entry, personas: Sequence[Persona], manner: Manner) -> None:
        """`personas` took part in it. Lines posted on `ending` are reversed if the round is undone."""

    def undo_round(self, turn: Turn, ending: Entry) -> None:
        """Take back whatever followed from that round's end in entries of its own."""

    def duties(self, seat: Seat, personas: Sequence[Persona]) -> Sequence[object]:
        """What these personas, which the seat runs, are waiting to do. Templates get it as `duties`."""
        return ()


@cache
def fighting_of(game: Game) -> Fighting:
    fighting: Fighting = game.module("play.fighting").FIGHTING
    return fighting
