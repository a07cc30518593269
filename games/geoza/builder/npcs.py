"""A Geoza NPC's ratings: from templates, from pasted notation, or both."""

from django import forms

from campaigns.models import Seat
from personas.base_builds import Edit
from rulebook import geoza
from toolkit.forms import KeyField

from ..library.library import Library
from ..library.notation import Reader, items_in
from ..sheet.build import Build, with_copies
from ..sheet.sheet import Sheet
from ..sheet.tallies import rating_trait
from .purchases import with_values
from .typed_from_paper import with_typed

AVERAGE = 2


class NpcRatings(Edit[Build]):
    heritage = KeyField(max_length=255, required=False)
    vocation = KeyField(max_length=255, required=False)
    ratings = forms.CharField(max_length=5000, required=False)

    def apply(self, build: Build, seat: Seat) -> Build:
        library, values = Library(seat.campaign), self.cleaned_data
        if values["heritage"]:
            build = build.but(heritage=library.heritages.take(values["heritage"], seat))
        build = with_copies(build.but(has_budget=False), library)
        common = (name for name in geoza.EDGES if name not in geoza.OPTIONAL_ATTRIBUTES)
        if not build.heritage and not build.bought:
            build = with_values(build, seat, {rating_trait(name): AVERAGE for name in common})
        if values["vocation"]:
            build = with_copies(
                build.but(vocations=(library.vocations.take(values["vocation"], seat),)), library
            )
        # Nobody is there to make a template's picks, so each takes its first option.
        open_picks = (ask for ask in Sheet(build).questions if ask.options and not ask.answer)
        build = build.but(choices=build.choices | {ask.slot: next(iter(ask.options)) for ask in open_picks})
        if not values["ratings"]:
            return build
        return with_typed(build, seat, aria=False, **_sorted(values["ratings"], library))


def _sorted(text: str, library: Library) -> dict[str, str]:
    """Each line under the heading that can read it. What nothing can read is reported as a skill."""
    aspects, skills = Reader(library.aspects.all, "Aspects"), Reader(library.skills.all, "skills")
    lines: dict[str, list[str]] = {"attributes": [], "skills": [], "aspects": []}
    for line in items_in(text):
        if _reads(skills, line):
            lines["skills"].append(line)
        elif _reads(aspects, line):
            lines["aspects"].append(line)
        else:
            lines["attributes" if line.title().startswith(tuple(geoza.EDGES)) else "skills"].append(line)
    return {heading: "\n".join(found) for heading, found in lines.items()}


def _reads(reader: Reader, line: str) -> bool:
    try:
        reader.option(line)
    except ValueError:
        return False
    return True
