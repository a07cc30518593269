"""How a character stands now. The ledger counts what has been used up, so a higher rating needs no refill."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .sheet import Sheet

POINT_NAMES = {
    "xp": ("XP", "XP"),
    "wounds": ("filled health box", "filled health boxes"),
    "marked": ("marked circle", "marked circles"),
    "shaken": ("point of Determination lost", "points of Determination lost"),
    "penalty": ("point of exhaustion penalty", "points of exhaustion penalty"),
    "exertion": ("round of exertion", "rounds of exertion"),
    "checks": ("exhaustion check due", "exhaustion checks due"),
    "risks": ("Determination roll due", "Determination rolls due"),
    "verdicts": ("overdrawn cast to judge", "overdrawn casts to judge"),
}


@dataclass(frozen=True)
class Condition:
    sheet: "Sheet"
    points: Mapping[str, int]

    def __getitem__(self, kind: str) -> int:
        # Taking back a cost that a rest has since cleared leaves its balance below nothing.
        return max(self.points.get(kind, 0), 0)

    def set_to(self, **balances: int) -> dict[str, int]:
        """The ledger changes that reach these balances."""
        changes = {kind: max(value, 0) - self.points.get(kind, 0) for kind, value in balances.items()}
        return {kind: change for kind, change in changes.items() if change}

    def moved(self, **steps: int) -> dict[str, int]:
        """The ledger changes that move balances by these steps, stopping at nothing."""
        return self.set_to(**{kind: self[kind] + step for kind, step in steps.items() if step})

    @property
    def health(self) -> int:
        """The boxes that are still empty."""
        return max(self.sheet.health_boxes - self["wounds"], 0)

    @property
    def circles(self) -> int:
        """Below 0 once overdrawn."""
        return self.sheet.circles - self["marked"]

    @property
    def determination(self) -> int:
        """The temporary score."""
        return max(self.sheet.determination - self["shaken"], 0)
