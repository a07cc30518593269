"""Exact odds, by counting hands rather than listing them."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from math import comb

from .degrees import Degree
from .dice import shift

# Far past any sheet that can be built. An imported one can claim thousands, which would take hours.
LARGEST_POOL = 200


def odds(pool: int, skill: int, difficulty: int, *, no_die: int = 0) -> dict[Degree, Fraction]:
    """The chance of each of the ten degrees, worst first, before any Myth Point."""
    if pool < 1:
        raise ValueError("A test needs at least one die.")
    if pool > LARGEST_POOL:
        raise ValueError(f"Odds are counted for up to {LARGEST_POOL} dice.")
    if skill < 0:
        raise ValueError("A skill cannot be negative.")
    best = len(Degree) - 1
    hands = [0] * len(Degree)
    for kept, shifts in _hands(pool).items():
        level = int(Degree.of_margin((no_die if kept is None else kept) + skill - difficulty))
        for levels, count in shifts.items():
            hands[min(max(level + levels, 0), best)] += count
    return {degree: Fraction(hands[degree], 10**pool) for degree in Degree}


@lru_cache(maxsize=4096)
def chance(pool: int, skill: int, difficulty: int, *, no_die: int = 0) -> Fraction:
    """The chance of Marginal Success or better."""
    by_degree = odds(pool, skill, difficulty, no_die=no_die)
    return sum((share for degree, share in by_degree.items() if degree.succeeds), Fraction())


@lru_cache(maxsize=32)
def _hands(pool: int) -> dict[int | None, Counter[int]]:
    """How many of the 10**pool hands give each kept die and shift."""
    hands: dict[int | None, Counter[int]] = {kept: Counter() for kept in (None, *range(2, 10))}
    for aside in range(pool + 1):
        rest = pool - aside
        shifts: Counter[int] = Counter()
        for zeros in range(aside + 1):
            shifts[shift(zeros, aside - zeros)] += comb(pool, aside) * comb(aside, zeros)
        # The other dice all lie in 2..kept, less the hands in which none reaches it.
        highest: dict[int | None, int] = (
            {kept: (kept - 1) ** rest - (kept - 2) ** rest for kept in range(2, 10)} if rest else {None: 1}
        )
        for kept, ways in highest.items():
            for levels, count in shifts.items():
                hands[kept][levels] += ways * count
    return hands
