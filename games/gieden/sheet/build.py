"""What was chosen for a character. `sheet.py` works out all that follows from it."""

from typing import Literal, NamedTuple

from campaigns.models import Campaign
from personas.base_builds import BaseBuild
from rulebook import gieden
from toolkit.frozen import Frozen

from ..library.copies import AdvantageCopy, SkillCopy
from ..library.house_rules import Budget
from ..library.library import advantages_of, rules_of, skills_of

# What each ranking puts in order.
RANKED = {
    "stats": tuple(gieden.STATS),
    "skills": tuple(gieden.STATS),
    "bonus": ("Determination", "Advantages/Stats", "Skills"),
}
HEADER = {
    "age": "Age",
    "weight": "Weight",
    "eyes": "Eye Color",
    "hair": "Hair Color",
    "job": "Job",
    "archetype": "Archetype",
    "way": "Gieden or Roian",
    "stance": "Resist or Accept",
}


class Trait(NamedTuple):
    """Anything with dots. As text: `stat|Strength`, `skill|dodge`, `discipline|Fury`."""

    kind: str
    key: str

    def __str__(self) -> str:
        return f"{self.kind}|{self.key}"

    @classmethod
    def read(cls, text: str) -> "Trait":
        kind, _, key = text.partition("|")
        return cls(kind, key)


class Connection(Frozen):
    name: str
    station: str

    def __str__(self) -> str:
        return f"{self.name}, {self.station}"


class Attack(Frozen):
    name: str
    dice: int
    hit_difficulty: int = gieden.USUAL_DIFFICULTY
    dodge_difficulty: int = gieden.USUAL_DIFFICULTY
    rate: Literal["1/3", "1/2", "1", "2"] = "1"

    def __str__(self) -> str:
        difficulties = f"hit {self.hit_difficulty}, dodge {self.dodge_difficulty}"
        return f"{self.name} {self.dice}, {difficulties}, damage {self.rate}"


class StatBlock(Frozen):
    """What a quick opponent or a Nuameii has in place of a budget."""

    is_nuameii: bool = False
    initiative: int | None = None
    """None is Perception + Reflexes."""
    health_boxes: int
    tires: bool = True
    attacks: tuple[Attack, ...] = ()


class Build(BaseBuild):
    budget: Budget
    header: dict[str, str] = {}
    """By the keys of HEADER."""
    rankings: dict[str, tuple[str, ...]] = {}
    """Those that were changed from RANKED."""
    dots: dict[str, int] = {}
    """By trait, from its group's share."""
    bonus_dots: dict[str, int] = {}
    skills: dict[str, SkillCopy] = {}
    """Those that have dots."""
    advantages: dict[str, AdvantageCopy] = {}
    connections: tuple[Connection, ...] = ()
    taints: tuple[str, ...] = ()
    side_effects: tuple[str, ...] = ()
    stat_block: StatBlock | None = None

    def ranking(self, what: str) -> tuple[str, ...]:
        """Skills follow the order of the Stats, until they are given one of their own."""
        return self.rankings.get(what) or (self.ranking("stats") if what == "skills" else RANKED[what])


def new_build(campaign: Campaign) -> Build:
    return Build(budget=rules_of(campaign).budget)


def tidied(build: Build) -> Build:
    held = {*build.dots, *build.bonus_dots, *(advance.trait for advance in build.advances)}
    return build.but(skills={key: skill for key, skill in build.skills.items() if f"skill|{key}" in held})


def refreshed(build: Build, campaign: Campaign) -> Build:
    skills, advantages = skills_of(campaign).all, advantages_of(campaign).all
    return build.but(
        budget=build.budget if build.stat_block else rules_of(campaign).budget,
        skills={key: skills.get(key, skill) for key, skill in build.skills.items()},
        advantages={key: advantages.get(key, held) for key, held in build.advantages.items()},
    )
