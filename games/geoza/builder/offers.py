"""What the builder and advancement pages offer, and what the next point would buy."""

from collections.abc import Callable, Hashable
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import NamedTuple, TypeVar

from campaigns.models import Seat
from rulebook import geoza

from ..library.copies import HeritageCopy, TemplateCopy, VocationCopy
from ..library.house_rules import vocation_price
from ..library.library import Finder, Library
from ..sheet import review
from ..sheet.bill import HEIGHT_PRICE
from ..sheet.build import Trait
from ..sheet.ratings import AspectRow, SkillRow
from ..sheet.sheet import Sheet
from ..sheet.tallies import Question
from .catalogue import Catalogue, aspects_for, skills_for
from .hidden_items import questions_for

Template = TypeVar("Template", HeritageCopy, VocationCopy)


class Gain(NamedTuple):
    """The chance of success at the campaign's Difficulty, before and after one more step."""

    before: Fraction
    after: Fraction
    test: str = ""


class Shop(NamedTuple):
    """Where a page posts its purchases, and whether they cost XP rather than DP."""

    path: str
    xp: bool = False
    held: int = 0
    capped: frozenset[Trait] = frozenset()
    """What one more step would take outside the rules. The builder only notes that, but XP cannot buy it."""

    def sells(self, trait: Trait, price: int) -> bool:
        return not self.xp or (price <= self.held and trait not in self.capped)


@lru_cache(maxsize=4096)
def _drawn(macro: Callable[..., str], *values: Hashable) -> str:
    """A macro's HTML, remembered. A tap changes one row of sixty, and drawing them was half of its time."""
    return macro(*values)


class Offers:
    height_price = HEIGHT_PRICE
    shop = Shop
    drawn = staticmethod(_drawn)

    def __init__(self, sheet: Sheet, seat: Seat, search: str) -> None:
        self.sheet, self.seat, self.search = sheet, seat, search
        self.library = Library(seat.campaign)
        self.rules = self.library.rules

    def xp_shop(self, path: str, held: int) -> Shop:
        return Shop(path, True, held, frozenset(review.at_their_caps(self.sheet)))

    def heritages(self) -> list[HeritageCopy]:
        own = self.sheet.build.heritage
        return _with_own(self.library.heritages.offered_to(self.seat), [own] if own else [])

    def vocations(self) -> list[VocationCopy]:
        return _with_own(self.library.vocations.offered_to(self.seat), list(self.sheet.build.vocations))

    def vocation_price(self, vocation: VocationCopy) -> int:
        build = self.sheet.build
        return vocation_price(vocation, build.prices, self.library.aspects.all | build.aspects)

    def grant_names(self, template: TemplateCopy) -> list[str]:
        return self.library.grant_names(template, self._finder(template))

    def origin(self, template: TemplateCopy) -> str:
        """Empty for one that came with a sheet from elsewhere."""
        contents = self.library.heritages if isinstance(template, HeritageCopy) else self.library.vocations
        return contents.rows[template.key].origin if template.key in contents.rows else ""

    def questions(self, template: TemplateCopy) -> list[Question]:
        pairs = zip(self.sheet.questions, self._shown_questions, strict=True)
        return [shown for asked, shown in pairs if asked.template is template]

    def open_questions(self) -> list[Question]:
        return [question for question in self._shown_questions if not question.answer]

    @cached_property
    def _shown_questions(self) -> list[Question]:
        return questions_for(self.sheet, self.seat)

    def _finder(self, template: TemplateCopy) -> Finder:
        build = self.sheet.build
        return build.item if template in build.templates else self.library.item

    def asks(self, template: TemplateCopy) -> bool:
        """Whether it leaves a pick or a subject to the player."""
        return any(
            len(grant.options) > 1
            or (self._finder(template)(grant.kind, option.key).takes_subject and not option.subject)
            for grant in template.grants
            for option in grant.options
        )

    def skills(self, in_play: bool) -> Catalogue[SkillRow]:
        return skills_for(self.sheet, self.library.skills, self.seat, self.search, in_play)

    def aspects(self, in_play: bool) -> Catalogue[AspectRow]:
        return aspects_for(self.sheet, self.library.aspects, self.seat, self.search, in_play)

    def skill_gain(self, row: SkillRow) -> Gain:
        before = self._chance(row.pool, row.rank) if row.usable else Fraction()
        return Gain(before, self._chance(row.pool, row.rank + 1))

    def specialization_gain(self, row: SkillRow) -> Gain:
        bonus = self.rules.specialization_bonus
        return Gain(
            self._chance(row.pool, row.rank), self._chance(row.pool, row.rank + bonus), "When it applies:"
        )

    def rating_gain(self, name: str) -> Gain:
        """For the best skill that rolls on this Attribute or Edge, or else for a bare test of it."""
        attribute = self.sheet.attributes[geoza.ATTRIBUTE_OF[name]]
        usable = (row for row in self.sheet.skills if row.usable)
        helped = [row for row in usable if name in (row.rolls_on, geoza.ATTRIBUTE_OF[row.rolls_on])]
        best = max(helped, key=lambda row: row.rank, default=None)
        rolls_on, rank = (best.rolls_on, best.rank) if best else (name, 0)
        if attribute.absent and name != attribute.attribute:
            return Gain(Fraction(), Fraction())
        raised = attribute.value + attribute.modifiers.get(rolls_on, 0) + 1
        before = self._chance(self.sheet.pool(rolls_on), rank)
        return Gain(before, self._chance(raised, rank), best.name if best else "Alone")

    def _chance(self, pool: int, skill: int) -> Fraction:
        difficulty = self.seat.campaign.difficulty
        return geoza.chance(pool, skill, difficulty, no_die=self.rules.no_die) if pool > 0 else Fraction()


def _with_own(offered: dict[str, Template], own: list[Template]) -> list[Template]:
    """The sheet's own copies stand in for the library's, even archived ones."""
    return list((offered | {template.key: template for template in own}).values())
