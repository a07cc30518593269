"""A character's sheet: all that follows from its build. Screen, paper and dice read this one value."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

from campaigns.models import Seat
from personas.models import Persona
from rulebook import gieden
from toolkit.text import counted, folded

from ..library.copies import SkillCopy
from .build import HEADER, Attack, Build, Trait


@dataclass(frozen=True)
class Rating:
    trait: Trait
    name: str
    placed: int
    bonus: int
    advanced: int

    @property
    def at_creation(self) -> int:
        return self.placed + self.bonus

    @property
    def dots(self) -> int:
        return self.at_creation + self.advanced


class Sheet:
    def __init__(self, build: Build) -> None:
        self.build = build
        self._advanced = Counter(advance.trait for advance in build.advances)
        self.stats = {name: self.rating(Trait("stat", name)) for name in gieden.GROUP_OF}
        self.disciplines = {name: self.rating(Trait("discipline", name)) for name in gieden.DISCIPLINES}
        if build.stat_block and not self.stat("Magical Talent"):
            # A stat block lists only what matters, and its disciplines imply the Talent that gave them.
            implied = min(sum(rating.dots for rating in self.disciplines.values()), gieden.MOST_DOTS)
            self.stats["Magical Talent"] = replace(self.stats["Magical Talent"], placed=implied)
        by_name = sorted(build.skills.values(), key=lambda skill: folded(skill.name))
        self.skills = {skill.key: self.skill_rating(skill) for skill in by_name}

    def rating(self, trait: Trait, name: str = "") -> Rating:
        text = str(trait)
        placed, bonus = self.build.dots.get(text, 0), self.build.bonus_dots.get(text, 0)
        return Rating(trait, name or trait.key, placed, bonus, self._advanced[text])

    def skill_rating(self, skill: SkillCopy) -> Rating:
        return self.rating(Trait("skill", skill.key), skill.name)

    def skills_in(self, group: str) -> list[Rating]:
        return [rating for key, rating in self.skills.items() if self.build.skills[key].group == group]

    def stat(self, name: str) -> int:
        return self.stats[name].dots

    def pool(self, skill: SkillCopy) -> int:
        """Its dice with its usual Stat."""
        return self.stat(skill.stat) + self.skill_rating(skill).dots

    def condition(self, points: Mapping[str, int]) -> "Condition":
        return Condition(self, points)

    def connection_obstacle(self, seat: Seat) -> str:
        """Why this seat cannot name one more in play. A place may stand empty, so that it can be refilled."""
        dots = self.stat("Connections")
        if seat.is_guide:
            return ""
        if not dots:
            return "Connections is 0, so there is nobody to name."
        if self.build.budget.low_population and len(self.build.connections) >= dots:
            return f"Connections {dots} is exactly {counted(dots, 'helper')}. Remove one to name another."
        return ""

    @property
    def free_discipline_dots(self) -> int:
        """Each dot of Magical Talent bought in play gives one, which is placed as an advance at no price."""
        placed = (each for each in self.build.advances if Trait.read(each.trait).kind == "discipline")
        return max(self.stats["Magical Talent"].advanced - sum(not each.price for each in placed), 0)

    @property
    def header(self) -> dict[str, str]:
        """What has been filled in, by its label."""
        return {label: self.build.header[key] for key, label in HEADER.items() if key in self.build.header}

    @property
    def circles(self) -> int:
        return gieden.circles(self.stat("Magical Resistance"))

    @property
    def determination(self) -> int:
        """The permanent score."""
        return gieden.DETERMINATION[self.build.ranking("bonus").index("Determination")]

    @property
    def health_boxes(self) -> int:
        return (self.build.stat_block or self.build.budget).health_boxes

    @property
    def initiative(self) -> int:
        """Before the die."""
        block = self.build.stat_block
        if block and block.initiative is not None:
            return block.initiative
        return self.stat("Perception") + self.rating(Trait("skill", "reflexes")).dots

    @property
    def tires(self) -> bool:
        return not self.build.stat_block or self.build.stat_block.tires

    @property
    def safe_rounds(self) -> int:
        return gieden.safe_rounds(self.stat("Physicality"))

    @property
    def attacks(self) -> tuple[Attack, ...]:
        return self.build.stat_block.attacks if self.build.stat_block else ()

    @property
    def earns_side_effect(self) -> bool:
        return gieden.earns_side_effect(rating.dots for rating in self.disciplines.values())

    @property
    def tagline(self) -> str:
        if block := self.build.stat_block:
            return "Nuameii" if block.is_nuameii else "Opponent"
        return " · ".join(filter(None, map(self.build.header.get, ("way", "job", "archetype"))))


@dataclass(frozen=True)
class Condition:
    """How a character stands now. The ledger counts what is used up, so a higher rating needs no refill."""

    sheet: Sheet
    points: Mapping[str, int]

    def __getitem__(self, kind: str) -> int:
        # A ledger from release 0.2.0 can hold a count below 0.
        return max(self.points.get(kind, 0), 0)

    @property
    def is_held_up(self) -> bool:
        """A check that is due may change the number needed, so no other roll comes before it."""
        return bool(self["checks"])

    @property
    def health(self) -> int:
        """The boxes that are still empty."""
        return max(self.sheet.health_boxes - self["wounds"], 0)

    @property
    def circles(self) -> int:
        """Below 0 once overdrawn."""
        return self.sheet.circles - self["marked"]

    @property
    def determination(self) -> int:
        """The temporary score."""
        return max(self.sheet.determination - self["shaken"], 0)


def sheet_of(persona: Persona) -> Sheet:
    sheet = persona.sheet
    assert isinstance(sheet, Sheet)
    return sheet
