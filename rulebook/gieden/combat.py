"""Who goes first, and what a blow does."""

from fractions import Fraction

from .dice import require_face

RATES = (Fraction(1, 3), Fraction(1, 2), Fraction(1), Fraction(2))


def initiative(base: int, die: int, penalty: int = 0) -> int:
    """`base` is Perception + Reflexes, or a creature's listed value."""
    require_face(die)
    return base + die - penalty


def damage(successes: int, rate: Fraction | int | str, dodged: int = 0) -> int:
    """Health boxes filled. Each success of the dodge cancels one of the attack."""
    if Fraction(rate) not in RATES:
        raise ValueError(f"A damage rate is 1/3, 1/2, 1 or 2, not {rate}.")
    if successes < 0 or dodged < 0:
        raise ValueError("Successes cannot be negative.")
    return int(max(successes - dodged, 0) * Fraction(rate))
