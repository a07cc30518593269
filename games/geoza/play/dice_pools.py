"""A test as it stands before the dice: the sheet's numbers, with any options applied."""

from dataclasses import dataclass
from fractions import Fraction
from typing import cast

from campaigns.models import Seat
from rulebook import geoza
from toolkit.refusals import Refusal
from toolkit.text import counted, folded, number

from ..builder.purchases import item_for
from ..library.copies import SkillCopy
from ..library.library import Library
from ..sheet.build import Trait
from ..sheet.ratings import SkillRow
from ..sheet.sheet import Sheet


@dataclass(frozen=True)
class Choice:
    """What the player asked for. Whatever is empty takes the sheet's or the table's default."""

    test: str
    """A skill's trait, or the name of an Attribute or Edge for a bare test."""
    rolls_on: str = ""
    specialization: str = ""
    difficulty: int | None = None


@dataclass(frozen=True)
class Plan:
    name: str
    choice: str
    pool: int
    difficulty: int
    difficulty_name: str
    no_die: int
    row: SkillRow | None = None
    rolls_on: str = ""
    specialization: str = ""
    bonus: int = 0

    @property
    def rank(self) -> int:
        return self.row.rank if self.row else 0

    @property
    def lacks_training(self) -> bool:
        return bool(self.row and not self.row.usable)

    @property
    def obstacle(self) -> str:
        """Why it cannot be rolled, if it cannot."""
        if self.lacks_training:
            return f"{self.name} is a trained skill, and needs a rank of at least 1."
        if self.pool < 1:
            return f"{self.rolls_on} is {number(self.pool)}, so it has no dice. Substitute another Attribute."
        return ""

    @property
    def odds(self) -> dict[geoza.Degree, Fraction]:
        return geoza.odds(self.pool, self.rank + self.bonus, self.difficulty, no_die=self.no_die)

    def resolve(self, faces: list[int]) -> geoza.Outcome:
        return geoza.resolve(faces, self.rank + self.bonus, self.difficulty, no_die=self.no_die)


def plan_for(sheet: Sheet, seat: Seat, choice: Choice) -> Plan:
    library = Library(seat.campaign)
    row = None if choice.test in geoza.ATTRIBUTE_OF else _skill(sheet, seat, Trait.read(choice.test))
    rolls_on = choice.rolls_on or (row.rolls_on if row else choice.test)
    if rolls_on not in geoza.ATTRIBUTE_OF:
        raise Refusal("Choose an Attribute or Edge to roll on.")
    specialization = _specialization(sheet, row, choice.specialization)
    difficulty = seat.campaign.difficulty if choice.difficulty is None else choice.difficulty
    return Plan(
        name=row.name if row else rolls_on,
        choice=choice.test,
        row=row,
        rolls_on=rolls_on,
        pool=sheet.pool(rolls_on),
        specialization=specialization,
        bonus=library.rules.specialization_bonus if specialization else 0,
        difficulty=difficulty,
        difficulty_name=library.rules.steps.get(difficulty, ""),
        no_die=library.rules.no_die,
    )


def plan_pool(seat: Seat, pool: int, difficulty: int) -> Plan:
    """Dice for no persona and no skill."""
    rules, name = Library(seat.campaign).rules, counted(pool, "die", "dice")
    return Plan(name, str(pool), pool, difficulty, rules.steps.get(difficulty, ""), rules.no_die)


def _skill(sheet: Sheet, seat: Seat, trait: Trait) -> SkillRow:
    if trait.kind != "skill":
        raise Refusal("Choose a skill or an Attribute to roll.")
    skill = cast(SkillCopy, item_for(trait, sheet, seat))
    return sheet.skill_row(Trait("skill", trait.key, trait.subject[:60] if skill.subject else ""), skill)


def _specialization(sheet: Sheet, row: SkillRow | None, asked: str) -> str:
    if not asked:
        return ""
    held = {folded(rated.name): rated.name for rated in row.specializations} if row else {}
    if not row or folded(asked) not in held:
        raise Refusal(f"{asked} is not a Specialization of that skill.")
    if row.rank < (needed := sheet.build.prices.specialization_needs):
        raise Refusal(f"A Specialization needs {row.name} at {needed}.")
    return held[folded(asked)]
