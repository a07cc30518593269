"""The skills and Aspects that a builder or advancement page lists.

Buying moves no row, so the next tap lands where the last one did.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Generic, TypeVar

from campaigns.models import Seat
from personas.shelves import ShelfContents
from toolkit.text import folded

from ..library.copies import AspectCopy, SkillCopy
from ..sheet.build import Trait
from ..sheet.ratings import AspectRow, SkillRow, unrated
from ..sheet.sheet import Sheet

ITEMS_SHOWN = 50

Row = TypeVar("Row", SkillRow, AspectRow)
Item = TypeVar("Item", SkillCopy, AspectCopy)


@dataclass(frozen=True)
class Catalogue(Generic[Row]):
    settled: list[Row]
    """What the persona had before this page: from templates, or in play from the builder too."""
    others: list[Row]
    """The rest of the sheet, among rows at rank 0 from the library. Only these are searched."""
    more: int
    """How many were left off."""


def skills_for(
    sheet: Sheet, contents: ShelfContents[SkillCopy], seat: Seat, search: str, in_play: bool
) -> Catalogue[SkillRow]:
    def blank(skill: SkillCopy) -> SkillRow:
        return sheet.unheld_skill(Trait("skill", skill.key), skill)

    settled, others, more = _listed(sheet.skills, sheet.build.skills, contents, seat, search, in_play, blank)
    others.sort(key=lambda row: (folded(row.skill.name), folded(row.rated.trait.subject)))
    return Catalogue(settled, others, more)


def aspects_for(
    sheet: Sheet, contents: ShelfContents[AspectCopy], seat: Seat, search: str, in_play: bool
) -> Catalogue[AspectRow]:
    def blank(aspect: AspectCopy) -> AspectRow:
        return AspectRow(
            unrated(Trait("aspect", aspect.key), aspect.name, sheet.build.prices.of(aspect)), aspect
        )

    settled, others, more = _listed(
        sheet.aspects, sheet.build.aspects, contents, seat, search, in_play, blank
    )
    others = [row for row in others if not (in_play and row.aspect.unfavorable)]
    others.sort(
        key=lambda row: (row.aspect.unfavorable, folded(row.aspect.name), folded(row.rated.trait.subject))
    )
    return Catalogue(settled, others, more)


def _listed(
    rows: list[Row],
    copies: Mapping[str, Item],
    contents: ShelfContents[Item],
    seat: Seat,
    search: str,
    in_play: bool,
    blank: Callable[[Item], Row],
) -> tuple[list[Row], list[Row], int]:
    wanted, offered = folded(search), contents.offered_to(seat)
    settled = [row for row in rows if row.rated.from_templates or (in_play and row.rated.bought)]
    taken = {row.rated.trait for row in settled}
    found = [key for name, key in contents.keys_by_name.items() if wanted in name and key in offered]
    shown = dict.fromkeys(islice(found, ITEMS_SHOWN))
    others = [
        row
        for row in rows
        if row.rated.trait not in taken
        and (row.rated.trait.key in shown or (row.is_held and wanted in folded(row.rated.name)))
    ]
    on_sheet = {row.rated.trait.key for row in rows if not row.rated.trait.subject}
    items = (copies.get(key) or offered[key] for key in shown)
    names = {folded(row.rated.name) for row in rows if row.rated.trait.subject}
    others += [
        blank(item)
        for item in items
        if item.takes_subject or not (item.key in on_sheet or folded(item.name) in names)
    ]
    return settled, others, len(found) - len(shown)
