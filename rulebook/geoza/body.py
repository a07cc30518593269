"""Frame, Height, Somatype, Weight and Trauma Resistance."""

from bisect import bisect_left
from dataclasses import dataclass
from types import MappingProxyType

HEIGHTS = range(1, 12)
_WEIGHT_CEILINGS = (20, 40, 60, 100, 160, 260, 420, 680, 1100, 1780, 2880)
_SLIGHT = ("Strength", "Constitution")
_HEAVY = ("Dexterity", "Quickness")


@dataclass(frozen=True)
class Somatype:
    name: str
    multiplier: float
    modifier: int = 0
    edges: tuple[str, ...] = ()
    """The Edges that take the modifier."""

    def modifier_of(self, edge: str) -> int:
        return self.modifier if edge in self.edges else 0


SOMATYPES = MappingProxyType(
    {
        1: Somatype("Gaunt", 7, -1, _SLIGHT),
        2: Somatype("Frail", 9, -1, _SLIGHT),
        3: Somatype("Thin", 11),
        4: Somatype("Ideal", 12.5),
        5: Somatype("Average", 13),
        6: Somatype("Burly", 15),
        7: Somatype("Stout", 17, -1, _HEAVY),
        8: Somatype("Large", 20, -1, _HEAVY),
        9: Somatype("Cumbrous", 23, -2, _HEAVY),
        10: Somatype("Obese", 25, -2, _HEAVY),
    }
)


def frame(physique: int, strength: int = 0, constitution: int = 0, modifier: int = 0) -> int:
    """`strength` and `constitution` are the Edges as printed. Only their signs count."""
    signs = sum((edge > 0) - (edge < 0) for edge in (strength, constitution))
    return 2 * physique + signs + modifier


def weight(frame: int, height: int, somatype: int) -> float:
    """In pounds. It is an int unless the Ideal multiplier leaves half a pound."""
    _check_height(height)
    if somatype not in SOMATYPES:
        raise ValueError(f"A Somatype runs from 1 to 10, not {somatype!r}.")
    pounds = (frame + height) * SOMATYPES[somatype].multiplier
    return int(pounds) if pounds == int(pounds) else pounds


def trauma_resistance(pounds: float) -> int:
    if pounds < 0:
        raise ValueError("A weight cannot be negative.")
    return bisect_left(_WEIGHT_CEILINGS, pounds) - 1


def height_range(height: int) -> str:
    """A Height value in feet and inches."""
    _check_height(height)
    tallest = 36 + 5 * height
    if height == HEIGHTS[0]:
        return f"up to {_feet(tallest)}"
    if height == HEIGHTS[-1]:
        return f"{_feet(tallest - 4)} and over"
    return f"{_feet(tallest - 4)} to {_feet(tallest)}"


def _feet(inches: int) -> str:
    return f"{inches // 12}'{inches % 12}\""


def _check_height(height: int) -> None:
    if height not in HEIGHTS:
        raise ValueError(f"A Height runs from 1 to 11, not {height!r}.")
