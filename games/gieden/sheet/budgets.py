"""What a new character has to spend, and how much of it is gone."""

from collections.abc import Iterable
from typing import NamedTuple

from rulebook import gieden

from ..library.house_rules import by_rank
from .sheet import Rating, Sheet


class Purse(NamedTuple):
    label: str
    total: int
    spent: int
    why: str
    """Where its total comes from."""

    @property
    def left(self) -> int:
        return self.total - self.spent


class Purses:
    def __init__(self, sheet: Sheet) -> None:
        self._build = build = sheet.build
        budget, skill_dots = build.budget, by_rank(build.budget.skill_dots)
        self.stats, self.skills = {}, {}
        for group, names in gieden.STATS.items():
            placed = _placed(sheet.stats[name] for name in names)
            self.stats[group] = self._ranked(f"{group} Stats", "stats", group, gieden.STAT_DOTS, placed)
            placed = _placed(sheet.skills_in(group))
            self.skills[group] = self._ranked(f"{group} skills", "skills", group, skill_dots, placed)

        points = sum(rating.bonus for rating in sheet.stats.values())
        points += sum(advantage.cost for advantage in build.advantages.values())
        self.bonus_points = self._ranked(
            "Bonus points", "bonus", "Advantages/Stats", by_rank(budget.bonus_points), points
        )
        dots = sum(rating.bonus for rating in sheet.skills.values())
        self.bonus_skills = self._ranked(
            "Bonus skill dots", "bonus", "Skills", by_rank(budget.bonus_skill_dots), dots
        )
        talent = sheet.stats["Magical Talent"].at_creation
        self.disciplines = Purse(
            "Disciplines", talent, _placed(sheet.disciplines.values()), f"Magical Talent {talent}"
        )

    @property
    def all(self) -> list[Purse]:
        return [
            *self.stats.values(),
            *self.skills.values(),
            self.bonus_points,
            self.bonus_skills,
            self.disciplines,
        ]

    def _ranked(self, label: str, ranking: str, name: str, shares: tuple[int, ...], spent: int) -> Purse:
        place = self._build.ranking(ranking).index(name)
        return Purse(label, shares[place], spent, f"{('first', 'second', 'third')[place]} place")


def _placed(ratings: Iterable[Rating]) -> int:
    return sum(rating.placed for rating in ratings)
