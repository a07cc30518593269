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
    "taints": ("Taint from a cast", "Taints from casts"),
}


@dataclass(frozen=True)
class Condition:
    sheet: "Sheet"
    points: Mapping[str, int]

    def __getitem__(self, kind: str) -> int:
        # A ledger from release 0.2.0 can hold a count below 0.
        return max(self.points.get(kind, 0), 0)

    @property
    def is_held_up(self) -> bool:
        """A check that is due may change the number needed, so no other roll comes before it."""
        return bool(self["checks"])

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
