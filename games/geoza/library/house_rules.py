import re
from collections.abc import Mapping
from functools import lru_cache

from pydantic import Field, field_validator

from personas.base_house_rules import BaseHouseRules
from rulebook import geoza
from toolkit.frozen import Frozen

from .copies import AspectCopy, VocationCopy


class Prices(Frozen):
    """The house rules that a sheet keeps its own copy of."""

    dp_base: int = Field(
        0, ge=0, le=9999, title="DP at any age", description="The author's alternative is 80."
    )
    dp_per_year: int = Field(
        7, ge=0, le=999, title="DP for each year of age", description="Or 3, with a base."
    )
    attribute_price: int = Field(3, ge=0, le=99, title="Price of an Attribute step")
    edge_price: int = Field(1, ge=0, le=99, title="Price of an Edge step")
    skill_price: int = Field(2, ge=0, le=99, title="Price of a skill rank")
    specialization_price: int = Field(1, ge=0, le=99, title="Price of a Specialization")
    specialization_needs: int = Field(1, ge=0, le=10, title="Skill rank that a Specialization needs")
    renown_price: int = Field(3, ge=0, le=99, title="Price of a Renown step")
    aspect_price: int = Field(
        1, ge=0, le=99, title="Price of an Aspect rank", description="For Aspects with no price of their own."
    )

    def of(self, aspect: AspectCopy) -> int:
        """The price of one rank. An unfavorable Aspect's is negative."""
        price = self.aspect_price if aspect.price is None else aspect.price
        return -price if aspect.unfavorable else price


class HouseRules(Prices, BaseHouseRules):
    difficulty_limits = (-99, 99)

    xp_advances: bool = Field(True, title="XP buys advances", description="At the same prices as DP.")
    no_die: int = Field(
        0, ge=-9, le=9, title="What no die adds", description="When every die shows 0 or 1, none can be kept."
    )
    specialization_bonus: int = Field(1, ge=0, le=5, title="What a Specialization adds")
    difficulty_steps: str = Field(
        "Routine 4, Moderate 7, Challenging 10, Difficult 13, Formidable 15, Legendary 18",
        title="Named Difficulties",
        description="Up to 12 names, each with its number, between commas.",
    )

    @field_validator("difficulty_steps")
    @classmethod
    def _tidy_steps(cls, text: str) -> str:
        return ", ".join(f"{name} {number}" for number, name in _read_steps(text).items())

    @property
    def steps(self) -> dict[int, str]:
        return _read_steps(self.difficulty_steps)

    @property
    def prices(self) -> Prices:
        return Prices.model_validate({name: getattr(self, name) for name in Prices.model_fields})


@lru_cache
def _read_steps(text: str) -> dict[int, str]:
    steps: dict[int, str] = {}
    for part in filter(None, map(str.strip, re.split("[,;]", text))):
        match = re.fullmatch(r"(\D{1,24}?):? (-?[0-9]{1,2})", part)
        if not match:
            raise ValueError(f"Write “{part}” as a name and a number, like Routine 4.")
        if int(match[2]) in steps:
            raise ValueError(f"Difficulty {match[2]} has two names.")
        steps[int(match[2])] = match[1]
    if not 1 <= len(steps) <= 12:
        raise ValueError("Name from 1 to 12 Difficulties.")
    return dict(sorted(steps.items()))


def vocation_price(vocation: VocationCopy, prices: Prices, aspects: Mapping[str, AspectCopy]) -> int:
    """Its listed price, or else what its contents would cost. Its unfavorable Aspects give nothing back."""
    if vocation.price is not None:
        return vocation.price
    price = sum(
        max(steps, 0) * (prices.attribute_price if name in geoza.EDGES else prices.edge_price)
        for name, steps in vocation.ratings.items()
    )
    for grant in vocation.grants:
        price += max(
            option.rank
            * (prices.skill_price if grant.kind == "skill" else max(prices.of(aspects[option.key]), 0))
            for option in grant.options
        )
    return price
