"""What the builder and the advancement page offer from the library."""

from collections.abc import Callable
from typing import TypeVar

from campaigns.models import Seat
from personas.shelves import Copy, ShelfContents
from toolkit.text import folded

from ..library.copies import AdvantageCopy, SkillCopy
from ..library.library import advantages_of, rules_of, skills_of
from ..sheet.sheet import Rating, Sheet
from .purchases import next_price

MOST_OFFERS = 40

C = TypeVar("C", bound=Copy)


class Offers:
    def __init__(self, sheet: Sheet, seat: Seat, search: str) -> None:
        self.sheet, self.seat, self.search = sheet, seat, search
        self.rules = rules_of(seat.campaign)

    def price(self, rating: Rating) -> int:
        return next_price(self.sheet, self.rules, rating)

    def skills(self, group: str) -> list[SkillCopy]:
        library = skills_of(self.seat.campaign)
        return self._listed(self.sheet.build.skills, library, lambda skill: skill.group == group)

    def skill_ratings(self, group: str) -> list[Rating]:
        return [self.sheet.skill_rating(skill) for skill in self.skills(group)]

    def advantages(self, unwelcome: bool) -> list[AdvantageCopy]:
        library = advantages_of(self.seat.campaign)
        return self._listed(self.sheet.build.advantages, library, lambda item: item.disadvantage == unwelcome)

    def _listed(self, held: dict[str, C], library: ShelfContents[C], belongs: Callable[[C], bool]) -> list[C]:
        """Those held and those on offer in one order, so that a row never moves when it is taken."""
        wanted, offered = folded(self.search), library.offered_to(self.seat).values()
        offers = [item for item in offered if belongs(item) and wanted in folded(item.name)]
        items = {item.key: item for item in offers[:MOST_OFFERS]} | held
        return sorted(filter(belongs, items.values()), key=lambda item: folded(item.name))
