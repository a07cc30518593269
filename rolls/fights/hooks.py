"""The calling convention between the turn order and a game."""

from collections.abc import Sequence

from campaigns.acts import Act
from campaigns.games import BaseGame
from campaigns.models import Entry, Seat
from personas.models import Persona

from ..dice import RollMode


class FightHooks:
    """The pane includes a game's `fighter.html`, `fight_notices.html` and `fight_tools.html`, if any."""

    initiative_kind = ""
    """If initiative is rolled: its entries tell who has joined, and `initiative.html` takes physical dice."""

    def initiative(self, act: Act, persona: Persona, mode: RollMode) -> int:
        """The highest goes first. It may be called within `act.in_bulk`."""
        raise NotImplementedError

    def is_down(self, persona: Persona) -> bool:
        """If so, it takes no turn, and rounds do not count for it."""
        return False

    def require_round_over(self, personas: Sequence[Persona]) -> None:
        """Refuses while any of these has something to do before the round can end."""

    def end_round(self, act: Act, ending: Entry, personas: Sequence[Persona], mode: RollMode) -> None:
        """`personas` took part in it. Lines posted on `ending` are reversed if the round is undone."""

    def undo_round(self, act: Act, ending: Entry) -> None:
        """Take back whatever followed from that round's end in entries of its own."""

    def pending_prompts(self, seat: Seat, personas: Sequence[Persona]) -> Sequence[object]:
        """What these personas, which the seat controls, are waiting to do."""
        return ()


def fight_hooks(game: BaseGame) -> FightHooks:
    return game.part(FightHooks)
