"""What Gieden's cards show a seat, and offer it."""

from collections.abc import Hashable
from typing import Any

from campaigns.card_views import CardView
from campaigns.cards import Card
from campaigns.models import Entry
from personas.access import in_play
from rolls.card_views import R, RollCard
from toolkit.refusals import obstacle

from ..entries import (
    AttackRoll,
    CastRoll,
    Cost,
    CostChange,
    DeterminationRoll,
    DodgeRoll,
    ExhaustionCheck,
    Hit,
    InitiativeRoll,
    PoolRoll,
    SkillRoll,
    Verdict,
)
from .attacks import is_waiting
from .magic import price_paid, require_alterable, roll_to_judge
from .skill_rolls import require_checked


class PoolCard(RollCard[R], draws=(SkillRoll, DodgeRoll, ExhaustionCheck, InitiativeRoll)):
    @property
    def dice(self) -> list[tuple[int, bool]]:
        """Each face, and whether it is a success."""
        roll = self.card.read(PoolRoll)
        return [(face, face >= roll.needed) for face in roll.dice]

    @property
    def is_out_of_reach(self) -> bool:
        return self.card.read(PoolRoll).needed > 10


class AttackCard(PoolCard[AttackRoll], draws=(AttackRoll,)):
    def offers(self, whole: Card) -> dict[str, Hashable]:
        """A player answers from their sheet, so these are the guide's."""
        is_unanswered = self.seat.manages and not (whole.is_void or whole.amended_by(DodgeRoll))
        target = in_play(self.campaign, self.data.target) if is_unanswered else None
        waits = target and is_waiting(whole, self.campaign)
        dodge = target and waits and not obstacle(require_checked, target)
        return super().offers(whole) | {"take": bool(waits), "dodge": bool(dodge)}

    @property
    def dodges(self) -> list[CardView[Any]]:
        return [part for part in self.parts if part.kind is DodgeRoll]

    @property
    def hits(self) -> list[Entry]:
        return self.card.amended_by(Hit)


class CastCard(PoolCard[CastRoll], draws=(CastRoll,)):
    def offers(self, whole: Card) -> dict[str, Hashable]:
        caster = None if self.seat.is_guide else in_play(self.campaign, self.data.persona)
        return super().offers(whole) | {
            # What is left may follow from a secret cast.
            "see_circles": self.seat.is_guide or bool(caster and caster.is_known_to(self.seat)),
            "alter": self.seat.plays and not obstacle(require_alterable, whole, self.seat),
        }

    @property
    def price(self) -> Cost:
        return price_paid(self.card)

    @property
    def was_altered(self) -> bool:
        return bool(self.card.amended_by(CostChange))


class DeterminationCard(PoolCard[DeterminationRoll], draws=(DeterminationRoll,)):
    def offers(self, whole: Card) -> dict[str, Hashable]:
        persona = in_play(self.campaign, self.data.persona) if self.seat.manages else None
        return super().offers(whole) | {
            "judge": bool(persona and not obstacle(roll_to_judge, persona, self.entry.number))
        }

    @property
    def verdicts(self) -> list[Entry]:
        return self.card.amended_by(Verdict)
