"""The itemised bill of Development Points."""

from dataclasses import dataclass
from typing import NamedTuple

from rulebook import geoza
from toolkit.text import signed

from ..library.house_rules import vocation_price
from .sheet import Sheet
from .tallies import Part

HEIGHT_PRICE = 2


class Line(NamedTuple):
    label: str
    cost: int


@dataclass(frozen=True)
class Bill:
    budget: tuple[Part, ...]
    lines: tuple[Line, ...]

    @property
    def total(self) -> int:
        return sum(part.amount for part in self.budget)

    @property
    def left(self) -> int:
        return self.total - sum(line.cost for line in self.lines)


def bill_for(sheet: Sheet) -> Bill:
    build, prices = sheet.build, sheet.build.prices
    for_age = geoza.development_points(build.age or 0, per_year=prices.dp_per_year)
    budget = [Part("At any age", prices.dp_base)] if prices.dp_base else []
    budget.append(Part(f"Age {build.age or 0} × {prices.dp_per_year}", for_age))

    lines = [Line(f"{build.heritage.name} Heritage", build.heritage.price)] if build.heritage else []
    lines += [
        Line(vocation.name, vocation_price(vocation, prices, build.aspects)) for vocation in build.vocations
    ]
    for rated in sheet.rated.values():
        if rated.bought:
            steps = "Specialization" if rated.trait.kind == "specialization" else signed(rated.bought)
            lines.append(Line(f"{rated.name} {steps}", rated.cost))
    if taller := sheet.figure.height - sheet.figure.body.height.average:
        lines.append(Line(f"Height {signed(taller)}", HEIGHT_PRICE * taller))
    return Bill(tuple(budget), tuple(lines))
