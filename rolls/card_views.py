"""What the cards of rolls and calls show a seat, and offer it."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar, cast

from campaigns.card_views import CardView
from campaigns.cards import Card
from campaigns.entry_kinds import EntryData
from campaigns.games import BaseGame
from personas.access import in_play
from personas.entries import SheetChange, StatusChange
from toolkit.refusals import Refusal, obstacle

from .calls import require_withdrawable, winning_side
from .dice import has_answered, require_open_call
from .entries import Asked, Call, RollData, SessionChange
from .hooks import RollResult, table_hooks
from .voids_and_corrections import require_own_roll

R = TypeVar("R", bound=RollData)
UNSEEN = "Someone unseen"


class RollCard(CardView[R]):
    """The base of each game's views of its rolls."""

    def offers(self, whole: Card) -> dict[str, Hashable]:
        return {"open_menu": self.seat.plays and not obstacle(require_own_roll, whole, self.seat)}

    @classmethod
    def changes_with(cls, game: BaseGame) -> Iterable[type[EntryData]]:
        return SessionChange, StatusChange, *table_hooks(game).offers_change_with

    @property
    def undone_kinds(self) -> list[str]:
        return [part.entry.kind for part in self.parts if part.card.is_void and not part.entry.is_roll]

    @property
    def first_difficulty(self) -> int | None:
        """Before any correction."""
        return self.entry.read(RollData).difficulty


@dataclass(frozen=True)
class Answering:
    """Where a call stands for a persona that the viewer controls, whether or not they may see its roll."""

    is_own: bool = False
    has_answered: bool = False
    is_asked: bool = False
    obstacle: str = ""
    """Why one tap cannot roll it, as things stand."""
    has_options: bool = False


@dataclass(frozen=True)
class Side:
    """One of those asked, as far as the viewer may know. One who is unseen has no `asked`."""

    who: str
    asked: Asked | None = None
    answering: Answering = Answering()
    rolls: tuple[CardView[Any], ...] = ()
    """Void ones too."""
    result: RollResult | None = None

    @property
    def was_unable(self) -> bool:
        return bool(self.asked and self.asked.obstacle)


class CallCard(CardView[Call], draws=(Call,)):
    def offers(self, whole: Card) -> dict[str, Hashable]:
        is_open = not obstacle(require_open_call, whole, self.campaign)
        return {
            "still_answer": is_open,
            "withdraw": self.seat.plays and not obstacle(require_withdrawable, whole, self.seat),
            "answer": tuple(self._answering(whole, asked, is_open) for asked in self.data.asked),
        }

    @classmethod
    def changes_with(cls, game: BaseGame) -> Iterable[type[EntryData]]:
        # A new skill may let someone answer.
        return SheetChange, *RollCard.changes_with(game)

    def _answering(self, whole: Card, asked: Asked, is_open: bool) -> Answering:
        persona, hooks = in_play(self.campaign, asked.persona), table_hooks(self.campaign.game)
        if not (persona and persona.is_controlled_by(self.seat)):
            return Answering()
        is_own = persona.is_in_hands_of(self.seat) and not persona.is_npc
        answered = has_answered(whole, persona.pk)
        if answered or not (is_open and self.seat.plays):
            return Answering(is_own, answered)
        try:
            hooks.require_free_to_roll(persona)
            preview = hooks.preview(persona, self.seat, asked.choice, self.data.difficulty)
        except Refusal as refusal:
            return Answering(is_own, is_asked=True, obstacle=str(refusal))
        return Answering(is_own, is_asked=True, obstacle=preview.obstacle, has_options=not preview.is_barred)

    @cached_property
    def sides(self) -> list[Side]:
        """Worked out from the card as this seat sees it, so they cannot tell what the seat may not know."""
        sides = map(self._side, self.data.asked, cast(tuple[Answering, ...], self.can["answer"]))
        return [side for side in sides if side.asked or self.data.opposed]

    def _side(self, asked: Asked, answering: Answering) -> Side:
        rolls = tuple(
            part for part in self.parts if part.entry.is_roll and part.data.persona == asked.persona
        )
        if asked.hidden and not self.seat.is_guide and not rolls:
            return Side(UNSEEN)
        standing = [roll.card for roll in rolls if not roll.card.is_void]
        result = table_hooks(self.campaign.game).result(standing[-1]) if standing else None
        return Side(asked.who, asked, answering, rolls, result)

    @property
    def awaited(self) -> list[Side]:
        """Other people's sides that show neither a result nor a button."""
        others = (side for side in self.sides if not side.answering.is_own)
        return [side for side in others if not (side.answering.is_asked or side.result)]

    @property
    def summary(self) -> str:
        results = [side.result for side in self.sides if side.result]
        if self.data.opposed:
            if len(results) < 2:
                return ""
            winner = winning_side(*results)
            return "A tie" if winner is None else f"{self.sides[winner].who} wins"
        is_final = self.card.is_void or all(side.result or side.was_unable for side in self.sides)
        tally = f"{sum(result.succeeded for result in results)} of {len(results)} succeeded"
        return f"{tally}{'' if is_final else ' so far'}" if results else ""
