"""A persona's sheet: all that follows from its build. Screen, paper and dice read this one value."""

from dataclasses import dataclass
from functools import cached_property

from campaigns.models import Seat
from personas.models import Persona
from rulebook import geoza
from toolkit.text import folded

from ..library.copies import AspectCopy, Body, SkillCopy, Span
from ..library.library import Library
from .build import Build, Trait
from .ratings import AspectRow, Rated, SkillRow, rate
from .tallies import Part, Question, Tallies, Tally, rating_trait

ATTRIBUTE_CAP = 5
INSIGHT_CAP = 6
EDGE_CAP = 2
SKILL_CAP = 10
_NO_HERITAGE = Body(
    label="", height=Span(average=6, low=1, high=11), somatype=Span(average=5, low=1, high=10)
)


@dataclass(frozen=True)
class Figure:
    """The body's numbers."""

    body: Body
    height: int
    somatype: int
    frame_parts: tuple[Part, ...]

    @property
    def frame(self) -> int:
        return sum(part.amount for part in self.frame_parts)

    @property
    def weight(self) -> float:
        return max(geoza.weight(self.frame, self.height, self.somatype), 0)

    @property
    def trauma_resistance(self) -> int:
        return geoza.trauma_resistance(self.weight)


class Sheet:
    def __init__(self, build: Build) -> None:
        self.build = build
        tallies = Tallies(build)
        self.questions: list[Question] = tallies.questions
        bodies = build.heritage.bodies if build.heritage else (_NO_HERITAGE,)
        body = next((body for body in bodies if body.label == build.body), bodies[0])
        somatype = build.somatype or body.somatype.average

        self.aspects = sorted(
            map(self._aspect, tallies.of_kind("aspect")), key=lambda row: folded(row.rated.name)
        )
        self.ratings: dict[str, Rated] = {
            name: self._rating(tallies.of(rating_trait(name)), geoza.SOMATYPES[somatype])
            for name in geoza.ATTRIBUTE_OF
        }
        self.attributes = {
            name: geoza.Rating(
                name, self.ratings[name].value, (self.ratings[one].value, self.ratings[two].value)
            )
            for name, (one, two) in geoza.EDGES.items()
        }
        self._pools = {name: self.attributes[of].effective(name) for name, of in geoza.ATTRIBUTE_OF.items()}
        present = (rating for rating in self.attributes.values() if not rating.absent)
        self._edges = tuple(edge for rating in present for edge in rating.modifiers)
        self._usual = {name: self.attributes[of].usual(name) for name, of in geoza.ATTRIBUTE_OF.items()}
        self.skills = self._skills(tallies)
        self.renown = rate(build, tallies.of(Trait("renown")), "Renown")
        self.figure = Figure(body, build.height or body.height.average, somatype, self._frame_parts(body))

    def pool(self, name: str) -> int:
        """The effective rating of an Attribute or Edge."""
        return self._pools[name]

    def cap(self, attribute: str) -> int:
        caps = self.build.heritage.caps if self.build.heritage else {}
        if attribute == "Insight" and attribute not in caps:
            return INSIGHT_CAP
        return caps.get(attribute, ATTRIBUTE_CAP) + any(
            row.aspect.raises_cap and row.rated.value and folded(row.rated.trait.subject) == folded(attribute)
            for row in self.aspects
        )

    def skill_row(self, trait: Trait, skill: SkillCopy) -> SkillRow:
        """The sheet's row for a skill, or a row at rank 0 for one from the library."""
        held = next((row for row in self.skills if row.rated.trait.identity == trait.identity), None)
        return held or self.unheld_skill(trait, skill)

    def unheld_skill(self, trait: Trait, skill: SkillCopy) -> SkillRow:
        return self._skill(Tally(trait), skill, ())

    def pinnable(self, row: SkillRow) -> tuple[str, ...]:
        return self._edges if row.usable and row in self.skills else ()

    def other_skills(self, seat: Seat) -> list[SkillCopy]:
        """Those in the library that can be tried untrained, and have no row of their own."""
        listed = {row.skill.key for row in self.skills if not row.rated.trait.subject}
        offered = Library(seat.campaign).skills.offered_to(seat)
        skills = (self.build.skills.get(key, skill) for key, skill in offered.items() if key not in listed)
        return [skill for skill in skills if skill.untrained]

    @cached_property
    def items(self) -> dict[str, dict[str, SkillCopy | AspectCopy]]:
        """The copies that have a row, by kind and key. The build also holds options that were not picked."""
        return {
            "skill": {row.skill.key: row.skill for row in self.skills},
            "aspect": {row.aspect.key: row.aspect for row in self.aspects},
        }

    @cached_property
    def rated(self) -> dict[Trait, Rated]:
        """Every row, by its trait's identity."""
        rows = [
            *self.ratings.values(),
            *(rated for row in self.skills for rated in (row.rated, *row.specializations)),
            *(row.rated for row in self.aspects),
            self.renown,
        ]
        return {rated.trait.identity: rated for rated in rows}

    @cached_property
    def myth_pool_parts(self) -> tuple[Part, ...]:
        changes = (Part(row.rated.name, row.aspect.myth_pool * row.rated.value) for row in self.aspects)
        return Part("Everyone's pool", geoza.MYTH_POOL), *(part for part in changes if part.amount)

    @property
    def myth_pool(self) -> int:
        return max(sum(part.amount for part in self.myth_pool_parts), 0)

    @property
    def faith_object(self) -> str:
        return self.build.faith_object or (self.build.heritage.faith_object if self.build.heritage else "")

    @property
    def tagline(self) -> str:
        return " · ".join(template.name for template in self.build.templates)

    def _aspect(self, tally: Tally) -> AspectRow:
        aspect = self.build.aspects[tally.trait.key]
        return AspectRow(rate(self.build, tally, aspect.named(tally.trait.subject), aspect.max_rank), aspect)

    def _rating(self, tally: Tally, somatype: geoza.Somatype) -> Rated:
        name = tally.trait.key
        if name in geoza.EDGES:
            return rate(self.build, tally, name, self.cap(name))
        modifier = Part(f"{somatype.name} Somatype", somatype.modifier_of(name))
        return rate(self.build, tally, name, EDGE_CAP, modifier)

    def _skills(self, tallies: Tallies) -> list[SkillRow]:
        specializations: dict[Trait, list[Rated]] = {}
        for tally in tallies.of_kind("specialization"):
            parent = tallies.of(Trait("skill", tally.trait.key, tally.trait.subject)).trait
            specializations.setdefault(parent, []).append(rate(self.build, tally, tally.trait.specialty))
        for key in self.build.open_to_all:
            tallies.of(Trait("skill", key))
        rows = (
            self._skill(
                tally, self.build.skills[tally.trait.key], tuple(specializations.get(tally.trait, ()))
            )
            for tally in tallies.of_kind("skill")
        )
        return sorted(rows, key=lambda row: folded(row.name))

    def _skill(self, tally: Tally, skill: SkillCopy, specializations: tuple[Rated, ...]) -> SkillRow:
        pin = self.build.pins.get(str(tally.trait.identity), "")
        pinned = pin if pin in self._edges else ""
        rolls_on = pinned or max((self._usual[name] for name in skill.rolls_on), key=self.pool)
        rated = rate(self.build, tally, skill.named(tally.trait.subject), SKILL_CAP)
        return SkillRow(rated, skill, rolls_on, self.pool(rolls_on), specializations, pinned)

    def _frame_parts(self, body: Body) -> tuple[Part, ...]:
        physique = self.attributes["Physique"]
        return (
            Part("Twice Physique", geoza.frame(physique.value)),
            *(
                Part(f"{name} Edge", geoza.frame(0, edge))
                for name, edge in physique.modifiers.items()
                if edge
            ),
            Part(f"Heritage ({body.label})" if body.label else "Heritage", body.frame),
        )


def sheet_of(persona: Persona) -> Sheet:
    sheet = persona.sheet
    assert isinstance(sheet, Sheet)
    return sheet
