"""The rows of a sheet: each trait's value, with where it came from."""

from dataclasses import dataclass

from ..library.copies import LIMITS, AspectCopy, SkillCopy
from .build import Build, Trait
from .tallies import Part, Tally


@dataclass(frozen=True)
class Rated:
    trait: Trait
    name: str
    parts: tuple[Part, ...]
    value: int
    from_templates: int
    bought: int
    """The steps chosen in the builder. Below zero, they give nothing back."""
    price: int
    """Of one step. It is negative for an unfavorable Aspect."""

    @property
    def cost(self) -> int:
        return max(self.bought, 0) * self.price

    @property
    def limits(self) -> tuple[int, int]:
        return LIMITS[self.trait.kind]


@dataclass(frozen=True)
class SkillRow:
    rated: Rated
    skill: SkillCopy
    rolls_on: str
    pool: int
    specializations: tuple[Rated, ...]
    pinned: str
    """The Edge that its player chose for `rolls_on`, if any."""

    @property
    def name(self) -> str:
        return self.rated.name

    @property
    def rank(self) -> int:
        return self.rated.value

    @property
    def usable(self) -> bool:
        return self.rank > 0 or self.skill.untrained

    @property
    def is_held(self) -> bool:
        """False for an untrained skill that is on the sheet only because anyone may try it."""
        return bool(self.rated.parts or self.specializations)


@dataclass(frozen=True)
class AspectRow:
    rated: Rated
    aspect: AspectCopy

    @property
    def is_held(self) -> bool:
        return bool(self.rated.parts)


def price_of(build: Build, trait: Trait) -> int:
    if trait.kind != "aspect":
        price: int = getattr(build.prices, f"{trait.kind}_price")
        return price
    return build.prices.of(build.aspects[trait.key])


def unrated(trait: Trait, name: str, price: int) -> Rated:
    return Rated(trait, name, parts=(), value=0, from_templates=0, bought=0, price=price)


def rate(
    build: Build, tally: Tally, name: str, cap: int | None = None, modifier: Part | None = None
) -> Rated:
    """Templates' ranks add, up to `cap`. What the player buys past it stands, and earns a note."""
    if not (tally.granted or tally.bought or tally.advanced or modifier):
        return unrated(tally.trait, name, price_of(build, tally.trait))
    parts = list(tally.granted)
    granted = sum(part.amount for part in parts)
    if cap is not None and len(parts) > 1 and granted > cap:
        parts.append(Part(f"Capped at {cap}", cap - granted))
        granted = cap
    bought = tally.bought if tally.trait.kind == "edge" else max(tally.bought, -granted)
    parts += [Part("Bought" if bought > 0 else "Lowered", bought), Part("Advanced with XP", tally.advanced)]
    parts = [part for part in (*parts, modifier) if part and part.amount]
    value = sum(part.amount for part in parts)
    return Rated(tally.trait, name, tuple(parts), value, granted, bought, price_of(build, tally.trait))
