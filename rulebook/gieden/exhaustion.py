"""How long a body lasts, and what it costs to go on."""

from collections.abc import Iterable

from .dice import successes


def safe_rounds(physicality: int) -> int:
    if physicality < 0:
        raise ValueError("Physicality cannot be negative.")
    return 2 * physicality


def check_due(physicality: int, rounds: int) -> bool:
    """Whether a check falls at the end of this many rounds of exertion. The last safe round has one."""
    if rounds < 0:
        raise ValueError("Rounds of exertion cannot be negative.")
    return rounds >= max(safe_rounds(physicality), 1)


def penalty_after(dice: Iterable[int], penalty: int = 0) -> int:
    """The penalty after a check. Physicality 0 has no dice, and always fails."""
    faces = tuple(dice)
    return penalty if faces and successes(faces, penalty=penalty) else penalty + 1
