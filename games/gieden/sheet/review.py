"""Reading a sheet over: what it lacks, which rules it breaks, and its values by name."""

from collections.abc import Iterator
from functools import cached_property

from rulebook import gieden
from toolkit.text import counted

from .budgets import Purses
from .build import RANKED
from .sheet import Sheet


class ReviewedSheet(Sheet):
    @cached_property
    def purses(self) -> Purses:
        return Purses(self)

    @property
    def missing(self) -> list[str]:
        way = [] if "way" in self.build.header else ["Choose Gieden or Roian, under Character."]
        dots = [] if any(rating.dots for rating in self.stats.values()) else ["Place some dots, under Stats."]
        return [] if self.build.stat_block else way + dots

    @cached_property
    def problems(self) -> list[str]:
        return [] if self.build.stat_block else list(_problems(self))

    @cached_property
    def facts(self) -> dict[str, str]:
        build = self.build
        values: dict[str, object] = dict(self.header)
        for what, label in (("stats", "Stat groups"), ("skills", "Skill groups"), ("bonus", "Bonus ranking")):
            values[label] = ", ".join(build.ranking(what))
        values |= {name: rating.dots for name, rating in self.stats.items()}
        for key, rating in self.skills.items():
            skill = build.skills[key]
            values[f"{skill.name} ({skill.group} skill, with {skill.stat})"] = rating.dots
        values |= {f"{name} discipline": rating.dots or "" for name, rating in self.disciplines.items()}
        values |= {f"{held.name} ({held.sort.lower()})": "taken" for held in build.advantages.values()}
        values |= {
            str(info.title): getattr(build.budget, name)
            for name, info in type(build.budget).model_fields.items()
        }
        values |= {
            "Low-population game": "yes" if build.budget.low_population else "no",
            "Health boxes": self.health_boxes,
            "Initiative": self.initiative,
            "Determination": self.determination,
            "Named Connections": "; ".join(map(str, build.connections)),
            "Attacks": "; ".join(map(str, self.attacks)),
            "Taints": "; ".join(build.taints),
            "Side effects": "; ".join(build.side_effects),
        }
        return {label: str(value) for label, value in values.items()}

    @property
    def terms(self) -> dict[str, tuple[str, str]]:
        """None: its facts name all that its copies say."""
        return {}

    @property
    def is_possible(self) -> bool:
        build = self.build
        is_ranked = all(sorted(build.ranking(what)) == sorted(names) for what, names in RANKED.items())
        return is_ranked and min((*build.dots.values(), *build.bonus_dots.values(), 0)) == 0


def _problems(sheet: ReviewedSheet) -> Iterator[str]:
    for purse in sheet.purses.all:
        if purse.left < 0:
            sums = f"{purse.spent} spent, but {purse.why} gives {purse.total}"
            yield f"{purse.label}: {sums}. That is {-purse.left} too many."
    for rating in sheet.disciplines.values():
        if rating.placed > gieden.DISCIPLINE_CAP:
            yield f"{rating.name} is {rating.placed}, and no discipline starts above {gieden.DISCIPLINE_CAP}."
    yield from _connection_problems(sheet)


def _connection_problems(sheet: Sheet) -> Iterator[str]:
    dots, named = sheet.stats["Connections"].at_creation, len(sheet.build.connections)
    listing_required = dots < gieden.MOST_DOTS
    if sheet.build.budget.low_population:
        if named > sheet.stat("Connections") or (named < dots and listing_required):
            helpers = counted(dots, "helper")
            yield f"Connections {dots} is exactly {helpers} in this game, and the sheet names {named}."
    elif dots and not named and listing_required:
        yield f"Connections is {dots}, so name at least one, with their station."
    elif named and not sheet.stat("Connections"):
        yield "Connections is 0, so nobody on that list would help."
