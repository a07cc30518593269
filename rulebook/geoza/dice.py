"""One test, from its dice to its Degree of Success."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from .degrees import Degree

FACES = range(10)

Part = Literal["kept", "unused", "raises", "lowers", "cancelled"]


@dataclass(frozen=True)
class Die:
    face: int
    part: Part


@dataclass(frozen=True)
class Outcome:
    faces: tuple[int, ...]
    kept: int | None
    """The highest die that is neither 0 nor 1, if there is one."""
    total: int
    margin: int
    shift: int
    """The levels that 0s and 1s move the degree."""
    myth: int

    @property
    def by_margin(self) -> Degree:
        return Degree.of_margin(self.margin)

    @property
    def rolled(self) -> Degree:
        """The degree before any Myth Point."""
        return self.by_margin.shifted(self.shift)

    @property
    def degree(self) -> Degree:
        return self.rolled.shifted(self.myth)

    @property
    def dice(self) -> tuple[Die, ...]:
        """The dice in the order rolled, each with the part that it played."""
        pairs = min(self.faces.count(0), self.faces.count(1))
        return tuple(
            Die(face, self._part(face, earlier=self.faces[:place].count(face), pairs=pairs))
            for place, face in enumerate(self.faces)
        )

    def _part(self, face: int, earlier: int, pairs: int) -> Part:
        if face > 1:
            return "kept" if face == self.kept and not earlier else "unused"
        if earlier < pairs:
            return "cancelled"
        return "raises" if face == 0 else "lowers"


def shift(zeros: int, ones: int) -> int:
    """Each 0 that no 1 cancels is a level up. Any surplus of 1s is a single level down."""
    return max(zeros - ones, -1)


def resolve(dice: Iterable[int], skill: int, difficulty: int, myth: int = 0, *, no_die: int = 0) -> Outcome:
    """Work out a test. `no_die` is what the dice add when all of them show 0 or 1."""
    faces = tuple(dice)
    if not faces:
        raise ValueError("A test needs at least one die.")
    for face in faces:
        if face not in FACES:
            raise ValueError(f"A Geoza die shows 0 to 9, not {face!r}.")
    if skill < 0 or myth < 0:
        raise ValueError("Neither a skill nor the Myth Points spent can be negative.")
    kept = max((face for face in faces if face > 1), default=None)
    total = (no_die if kept is None else kept) + skill
    return Outcome(faces, kept, total, total - difficulty, shift(faces.count(0), faces.count(1)), myth)
