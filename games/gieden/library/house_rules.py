import re

from pydantic import Field, field_validator

from personas.base_house_rules import BaseHouseRules
from toolkit.frozen import Frozen

_BY_RANK = "Three numbers, for first, second and third place."


class Budget(Frozen):
    """The house rules that a sheet keeps its own copy of."""

    skill_dots: str = Field("12, 10, 7", title="Skill dots for the ranked groups", description=_BY_RANK)
    bonus_points: str = Field("3, 2, 1", title="Bonus points for Advantages/Stats", description=_BY_RANK)
    bonus_skill_dots: str = Field("7, 5, 3", title="Bonus dots for Skills", description=_BY_RANK)
    health_boxes: int = Field(10, ge=1, le=40, title="Health boxes")
    low_population: bool = Field(
        False, title="Low-population game", description="Each dot of Connections is exactly one helper."
    )

    @field_validator("skill_dots", "bonus_points", "bonus_skill_dots")
    @classmethod
    def _tidy(cls, text: str) -> str:
        return ", ".join(map(str, by_rank(text)))


class HouseRules(Budget, BaseHouseRules):
    difficulty_limits = (2, 10)

    fury_extra: int = Field(1, ge=0, le=9, title="Circles that Fury costs above its rank")
    stat_xp: int = Field(4, ge=0, le=99, title="XP for a Stat", description="Times the new rating.")
    skill_xp: int = Field(2, ge=0, le=99, title="XP for a skill", description="Times the new rating.")
    discipline_xp: int = Field(
        5, ge=0, le=99, title="XP for a discipline", description="Times the new rating."
    )

    @property
    def steps(self) -> dict[int, str]:
        return {4: "Easy", 5: "Fair", 6: "Usual", 7: "Tricky", 8: "Hard", 9: "Severe"}

    @property
    def budget(self) -> Budget:
        return Budget.model_validate({name: getattr(self, name) for name in Budget.model_fields})

    def advance_price(self, kind: str, new_rating: int) -> int:
        return (
            new_rating
            * {"stat": self.stat_xp, "skill": self.skill_xp, "discipline": self.discipline_xp}[kind]
        )


def by_rank(text: str) -> tuple[int, ...]:
    match = re.fullmatch(r"[,/ ]+".join(["([0-9]{1,2})"] * 3), text.strip())
    if not match:
        raise ValueError("Write three numbers from 0 to 99, like 7, 5, 3.")
    return tuple(map(int, match.groups()))
