"""Personas, and what they carry."""

from functools import lru_cache
from typing import NamedTuple

from markupsafe import escape

from campaigns.models import Seat
from journal.directory import Directory
from personas.models import Persona
from toolkit.words import plain

from .results import Group, Hit, Search, plain_name

_plain_gear = lru_cache(maxsize=1024)(plain)


class Sheet(NamedTuple):
    name: str
    gear: str
    status: str
    is_npc: bool
    hidden: bool

    @property
    def warnings(self) -> tuple[str, ...]:
        return ("Hidden",) if self.hidden else ()


def sheets_seen(seat: Seat) -> dict[int, Sheet]:
    """By each persona's id, the party first."""
    rows = Persona.objects.visible_to(seat).order_by("is_npc", "pk").values_list("pk", *Sheet._fields)
    return {pk: Sheet(*fields) for pk, *fields in rows}


def personas(search: Search, sheets: dict[int, Sheet]) -> Group:
    """One that has a page is found as that."""
    campaign, directory = search.seat.campaign, Directory(search.seat)
    found = [
        (pk, sheet)
        for pk, sheet in sheets.items()
        if search.is_in(plain_name(sheet.name)) and not directory.of_persona(pk)
    ]
    hits = [
        Hit(
            search.marked(sheet.name),
            campaign.url("sheet", pk),
            tags=("NPC" if sheet.is_npc else Persona.Status(sheet.status).label,),
            warnings=sheet.warnings,
        )
        for pk, sheet in found[: search.most]
    ]
    return Group(f"{campaign.game.persona.capitalize()}s", hits, len(found))


def belongings(search: Search, sheets: dict[int, Sheet]) -> Group:
    """Each line of a sheet's Gear is one."""
    found = [
        (pk, sheet, line.strip())
        for pk, sheet in sheets.items()
        if search.is_in(_plain_gear(sheet.gear))
        for line in sheet.gear.splitlines()
        if search.is_in(plain(line))
    ]
    hits = [
        Hit(
            search.excerpt(line),
            search.seat.campaign.url("sheet", pk),
            escape(f"Carried by {sheet.name}"),
            warnings=sheet.warnings,
        )
        for pk, sheet, line in found[: search.most]
    ]
    return Group("Belongings", hits, len(found))
