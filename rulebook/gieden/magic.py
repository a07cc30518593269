"""The Magic Circle."""

from collections.abc import Iterable

# Clockwise, from the top.
DISCIPLINES = (
    "Pure",
    "Destruction",
    "Fury",
    "Elemental",
    "Anti-Magic",
    "Artifice",
    "Subterfuge",
    "Protection",
    "Healing",
)
DISCIPLINE_CAP = 3


def circles(resistance: int) -> int:
    if resistance < 0:
        raise ValueError("Magical Resistance cannot be negative.")
    return 2 * resistance


def cast_cost(discipline: str, rank: int, fury_extra: int = 1) -> int:
    if discipline not in DISCIPLINES:
        raise ValueError(f"{discipline!r} is not a discipline.")
    if rank < 1:
        raise ValueError("A cast has a rank of at least 1.")
    return rank + fury_extra if discipline == "Fury" else rank


def risks_taint(resistance: int, circles_left: int) -> bool:
    """`circles_left` is counted after the cast. Exactly 0 is safe, unless there were never any."""
    return circles_left < 0 or not circles(resistance)


def earns_side_effect(dots: Iterable[int]) -> bool:
    """Given the dots in each discipline: whether the Game Master may grant a beneficial side effect."""
    held = [count for count in dots if count]
    return len(held) >= 3 or any(count >= 5 for count in held)
