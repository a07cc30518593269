"""A pool of d10s, read 1 to 10, and its exact odds."""

from collections.abc import Iterable
from fractions import Fraction
from math import comb

FACES = range(1, 11)
USUAL_DIFFICULTY = 6


def needed(difficulty: int = USUAL_DIFFICULTY, penalty: int = 0) -> int:
    """The lowest face that succeeds. Above 10, none does."""
    if penalty < 0:
        raise ValueError("A penalty cannot be negative.")
    return difficulty + penalty


def require_face(face: int) -> None:
    if face not in FACES:
        raise ValueError(f"A Gieden die shows 1 to 10, not {face!r}. A physical 0 is a ten.")


def successes(dice: Iterable[int], difficulty: int = USUAL_DIFFICULTY, penalty: int = 0) -> int:
    faces, target = tuple(dice), needed(difficulty, penalty)
    if not faces:
        raise ValueError("A roll needs at least one die.")
    for face in faces:
        require_face(face)
    return sum(face >= target for face in faces)


def _face_counts(pool: int, difficulty: int, penalty: int) -> tuple[int, int]:
    """How many of a die's faces succeed, and how many fail."""
    if pool < 1:
        raise ValueError("A roll needs at least one die.")
    hits = min(max(11 - needed(difficulty, penalty), 0), 10)
    return hits, 10 - hits


def odds(pool: int, difficulty: int = USUAL_DIFFICULTY, penalty: int = 0) -> dict[int, Fraction]:
    """The chance of each number of successes, from 0 to the whole pool."""
    hits, misses = _face_counts(pool, difficulty, penalty)
    return {
        count: Fraction(comb(pool, count) * hits**count * misses ** (pool - count), 10**pool)
        for count in range(pool + 1)
    }


def chance(pool: int, difficulty: int = USUAL_DIFFICULTY, penalty: int = 0) -> Fraction:
    """The chance of at least one success."""
    _, misses = _face_counts(pool, difficulty, penalty)
    return Fraction(10**pool - misses**pool, 10**pool)
