"""Library items as frozen values, which is how a sheet keeps them."""

from typing import Literal

from pydantic import field_validator

from personas.shelves import Copy
from rulebook import gieden


class SkillCopy(Copy):
    group: Literal["Physical", "Social", "Mental"]
    stat: str
    """The Stat that one tap rolls it with."""

    @field_validator("stat")
    @classmethod
    def _is_a_stat(cls, stat: str) -> str:
        if stat not in gieden.GROUP_OF:
            raise ValueError(f"{stat} is not a Stat.")
        return stat


class AdvantageCopy(Copy):
    major: bool = False
    disadvantage: bool = False

    @property
    def cost(self) -> int:
        """In bonus points. A disadvantage's is negative."""
        return (2 if self.major else 1) * (-1 if self.disadvantage else 1)

    @property
    def sort(self) -> str:
        return f"{'Major' if self.major else 'Minor'} {'disadvantage' if self.disadvantage else 'advantage'}"
