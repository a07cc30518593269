"""What the builder and advancement pages offer, and what the next point would buy."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple, TypeVar

from campaigns.formats import folded
from campaigns.models import Seat
from rulebook import geoza

from .bill import HEIGHT_PRICE, vocation_price
from .build import Trait
from .copies import AspectCopy, HeritageCopy, SkillCopy, TemplateCopy, VocationCopy
from .library import Library
from .notation import written
from .ratings import SkillRow
from .sheet import Sheet

OFFERS_SHOWN = 50

Item = TypeVar("Item", SkillCopy, AspectCopy)
Template = TypeVar("Template", HeritageCopy, VocationCopy)


class Gain(NamedTuple):
    """The chance of success at the campaign's Difficulty, before and after one more step."""

    before: Fraction
    after: Fraction
    test: str = ""


@dataclass(frozen=True)
class Offers:
    items: list[SkillRow] | list[AspectCopy]
    more: int


class Helper:
    height_price = HEIGHT_PRICE

    def __init__(self, sheet: Sheet, seat: Seat, search: str) -> None:
        self.sheet, self.seat, self.search = sheet, seat, search
        self.library = Library(seat.campaign)
        self.rules = self.library.rules

    def heritages(self) -> list[HeritageCopy]:
        own = self.sheet.build.heritage
        return _with_own(self.library.heritages.offered_to(self.seat), [own] if own else [])

    def vocations(self) -> list[VocationCopy]:
        return _with_own(self.library.vocations.offered_to(self.seat), list(self.sheet.build.vocations))

    def vocation_price(self, vocation: VocationCopy) -> int:
        build = self.sheet.build
        return vocation_price(vocation, build.prices, self.library.aspects.all | build.aspects)

    def contents(self, template: TemplateCopy) -> list[str]:
        return [written(grant, self.library.of_kind(grant.kind).all) for grant in template.grants]

    def recommended(self, heritage: HeritageCopy) -> list[AspectCopy]:
        offered = self.library.aspects.offered_to(self.seat)
        return [offered[key] for key in heritage.recommends if key in offered]

    def new_skills(self) -> Offers:
        skills = self._not_held("skill", self.library.skills.offered_to(self.seat))
        rows = [self.sheet.skill_row(Trait("skill", skill.key), skill) for skill in skills[:OFFERS_SHOWN]]
        return Offers(rows, len(skills) - len(rows))

    def new_aspects(self, favorable_only: bool = False) -> Offers:
        aspects = self._not_held("aspect", self.library.aspects.offered_to(self.seat))
        aspects = [aspect for aspect in aspects if not (favorable_only and aspect.unfavorable)]
        recommended = self.sheet.build.heritage.recommends if self.sheet.build.heritage else ()
        aspects.sort(key=lambda aspect: (aspect.key not in recommended, aspect.unfavorable))
        return Offers(aspects[:OFFERS_SHOWN], max(len(aspects) - OFFERS_SHOWN, 0))

    def skill_gain(self, row: SkillRow) -> Gain:
        before = self._chance(row.pool, row.rank) if row.usable else Fraction()
        return Gain(before, self._chance(row.pool, row.rank + 1))

    def specialization_gain(self, row: SkillRow) -> Gain:
        bonus = self.rules.specialization_bonus
        return Gain(self._chance(row.pool, row.rank), self._chance(row.pool, row.rank + bonus))

    def rating_gain(self, name: str) -> Gain:
        """For the best skill that rolls on this Attribute or Edge, or else for a bare test of it."""
        attribute = self.sheet.attributes[geoza.ATTRIBUTE_OF[name]]
        helped = [
            row
            for row in self.sheet.skills
            if row.usable and name in (row.rolls_on, geoza.ATTRIBUTE_OF[row.rolls_on])
        ]
        best = max(helped, key=lambda row: row.rank, default=None)
        rolls_on, rank = (best.rolls_on, best.rank) if best else (name, 0)
        if attribute.absent and name != attribute.attribute:
            return Gain(Fraction(), Fraction(), name)
        raised = attribute.value + attribute.modifiers.get(rolls_on, 0) + 1
        before = self._chance(self.sheet.pool(rolls_on), rank)
        return Gain(before, self._chance(raised, rank), best.name if best else f"Bare {name}")

    def _chance(self, pool: int, skill: int) -> Fraction:
        difficulty = self.seat.campaign.difficulty
        return geoza.chance(pool, skill, difficulty, no_die=self.rules.no_die) if pool > 0 else Fraction()

    def _not_held(self, kind: str, offered: dict[str, Item]) -> list[Item]:
        wanted = folded(self.search)
        return [
            item
            for item in offered.values()
            if (item.takes_subject or Trait(kind, item.key) not in self.sheet.rated)
            and (not wanted or wanted in folded(item.name))
        ]


def _with_own(offered: dict[str, Template], own: list[Template]) -> list[Template]:
    """The sheet's own copies stand in for the library's, even archived ones."""
    return list((offered | {template.key: template for template in own}).values())
