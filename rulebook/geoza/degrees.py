"""The ladder of ten Degrees of Success."""

from bisect import bisect_right
from enum import IntEnum

# The lowest margin of each degree above Catastrophic Failure.
_FLOORS = (-10, -6, -3, -1, 0, 2, 4, 7, 11)


class Degree(IntEnum):
    """Degrees compare by their place on the ladder, and print as their names."""

    CATASTROPHIC_FAILURE = 0
    MISERABLE_FAILURE = 1
    SERIOUS_FAILURE = 2
    COMPLETE_FAILURE = 3
    MARGINAL_FAILURE = 4
    MARGINAL_SUCCESS = 5
    COMPLETE_SUCCESS = 6
    SUPERIOR_SUCCESS = 7
    EXTRAORDINARY_SUCCESS = 8
    MYTHIC_SUCCESS = 9

    def __str__(self) -> str:
        return self.name.replace("_", " ").title()

    @classmethod
    def of_margin(cls, margin: int) -> "Degree":
        return cls(bisect_right(_FLOORS, margin))

    @property
    def succeeds(self) -> bool:
        return self >= Degree.MARGINAL_SUCCESS

    @property
    def margins(self) -> tuple[int | None, int | None]:
        """The lowest and highest margin that give this degree; None at an open end."""
        lowest = _FLOORS[self - 1] if self > 0 else None
        highest = _FLOORS[self] - 1 if self < len(_FLOORS) else None
        return lowest, highest

    def shifted(self, levels: int) -> "Degree":
        """Move along the ladder, stopping at its ends."""
        return Degree(min(max(self + levels, 0), Degree.MYTHIC_SUCCESS))
