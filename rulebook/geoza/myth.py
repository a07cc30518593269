"""Myth Points."""

from .degrees import Degree

MYTH_POOL = 3


def myth_offers(degree: Degree) -> dict[int, Degree]:
    """What each number of further points would buy. Nothing lies past Mythic Success."""
    return {points: degree.shifted(points) for points in range(1, Degree.MYTHIC_SUCCESS - degree + 1)}


def lapsing(held: int, pool: int) -> int:
    """The points lost when a game session ends."""
    return max(held - pool, 0)
