"""Sheets on paper: one persona's, a blank one, and the whole party's."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from django.db.models import QuerySet
from markupsafe import Markup

from campaigns.models import Seat
from personas.base_builds import BaseSheet
from personas.hooks import house_rules_of, persona_hooks
from personas.models import Persona
from toolkit.addresses import qr_code, shareable_urls
from toolkit.refusals import Refusal
from toolkit.web import path_to

from .documents import Document, PrintRequest, as_address
from .sheet_qr_codes import Stamp

_PAGE_MM, _ROW_MM, _RULED_MM, _LETTERS_A_ROW = 248, 5.4, 6.6, 95

# Choosing a code's mask takes longer than all the rest of serving an unchanged sheet.
_qr_code = lru_cache(maxsize=256)(qr_code)


@dataclass(frozen=True)
class PrintedSheet:
    """One sheet of paper. A blank one has no persona."""

    sheet: BaseSheet
    persona: Persona | None = None
    portrait: str = ""
    has_back: bool = True
    notes: dict[str, str] = field(default_factory=dict)
    """By heading."""
    return_url: str = ""
    is_own: bool = False
    """Whether it is printed for its player or a guide."""

    @property
    def points(self) -> dict[str, int]:
        return self.persona.points if self.persona else {}

    @property
    def code(self) -> Markup:
        return _qr_code(self.return_url)

    def spare_lines(self, back: str, problems: list[str]) -> int:
        """How many to rule under each note. A cautious guess, as running over would cost a sheet of paper."""
        rows = [Markup(row).striptags() for row in re.split("<(?=tr|p|h2)", back)]
        rows += [*"\n".join(self.notes.values()).splitlines(), *problems]
        headings = back.count("<h2") + len(self.notes) + bool(problems)
        # In bytes, as the scripts with wider letters also take more of those.
        used = sum(1 + len(row.encode()) // _LETTERS_A_ROW for row in rows) + 2 * headings
        return int((_PAGE_MM - used * _ROW_MM) / _RULED_MM) // max(len(self.notes), 1)


def party_of(seat: Seat, *statuses: Persona.Status) -> QuerySet[Persona]:
    personas = Persona.objects.visible_to(seat).with_points().select_related("seat__user")
    return personas.filter(is_npc=False, status__in=statuses or [Persona.Status.READY]).order_by("pk")


def portrait_of(persona: Persona, asked: PrintRequest) -> str:
    if not (persona.portrait_digest and asked.wants("portrait")):
        return ""
    return as_address(persona.portrait.jpeg)


def sheet(asked: PrintRequest, persona: Persona) -> Document:
    return _of_sheets(asked, persona.name, "printing/paper/sheets.html", [_printed(asked, persona)])


def blank_sheet(asked: PrintRequest) -> Document:
    campaign = asked.seat.campaign
    hooks = persona_hooks(campaign.game)
    printed = PrintedSheet(hooks.sheet_type(hooks.new_build(campaign)), notes={"Gear": "", "Notes": ""})
    return _of_sheets(asked, f"Blank {campaign.game.title} sheet", "printing/paper/sheets.html", [printed])


def booklet(asked: PrintRequest) -> Document:
    campaign = asked.seat.campaign
    sheets = [_printed(asked, persona) for persona in party_of(asked.seat)]
    if not sheets:
        raise Refusal(
            f"No {campaign.game.persona} is in play yet. Finish one, and it will be in the booklet."
        )
    return _of_sheets(asked, f"{campaign}: the party", "printing/paper/booklet.html", sheets, "books")


def _of_sheets(
    asked: PrintRequest, title: str, template: str, sheets: list[PrintedSheet], look: str = ""
) -> Document:
    data = {"sheets": sheets, "rules": house_rules_of(asked.seat.campaign)}
    return Document(asked, title, template, data, look, pages=2 + 2 * len(sheets))


def _printed(asked: PrintRequest, persona: Persona) -> PrintedSheet:
    notes = {"Gear": persona.gear, "Notes": persona.notes} if asked.wants("notes") else {}
    is_own = persona.is_controlled_by(asked.seat)
    if asked.wants("private") and is_own:
        notes["Private notes"] = persona.private_notes
    portrait = portrait_of(persona, asked)
    return PrintedSheet(
        persona.sheet, persona, portrait, bool(notes), notes, _return_url(asked, persona), is_own
    )


def _return_url(asked: PrintRequest, persona: Persona) -> str:
    """Where its pencil marks go. With no address that a phone could open, the sheet has no code."""
    sites = shareable_urls(asked.request)
    if not sites or persona.status != Persona.Status.READY:
        return ""
    return sites[0] + path_to("pencil", persona.campaign_id, persona.pk, Stamp.now(persona, asked.seat))
