"""A build copies all that its templates mention. A player reads the hidden items among those as stand-ins."""

from collections.abc import Container
from itertools import pairwise
from typing import Any, TypeVar

from campaigns.models import Campaign, Seat
from personas.shelves import ShelfContents

from ..library.copies import Grant, Option, TemplateCopy
from ..library.library import HIDDEN_NAMES, Library
from ..sheet.build import Build
from ..sheet.sheet import Sheet
from ..sheet.tallies import Question

Template = TypeVar("Template", bound=TemplateCopy)


def without_hidden_items(build: Build, campaign: Campaign, known: Sheet) -> Build:
    """The same numbers, with no word of a hidden item that is not on the `known` sheet."""
    library = Library(campaign)
    keys = {kind: _stand_in_keys(build, library, known, kind) for kind in HIDDEN_NAMES}
    build = _without_traces(build, library, known)
    return build.but(
        heritage=build.heritage and _template(build.heritage, keys),
        vocations=tuple(_template(vocation, keys) for vocation in build.vocations),
        skills=_copies(build, "skill", keys["skill"], untrained=False, subject=""),
        aspects=_copies(build, "aspect", keys["aspect"], takes_subject=False, raises_cap=False),
        unlisted=tuple(key for key in build.unlisted if key not in keys["skill"]),
    )


def questions_for(sheet: Sheet, seat: Seat) -> list[Question]:
    """The sheet's questions in their order, as this seat may read them."""
    if seat.is_guide or not any(question.options for question in sheet.questions):
        return sheet.questions
    return Sheet(without_hidden_items(sheet.build, seat.campaign, sheet)).questions


def _stand_in_keys(build: Build, library: Library, known: Sheet, kind: str) -> dict[str, str]:
    copies, contents = build.copies(kind), library.of_kind(kind)
    hidden = [key for key in copies if contents.withholds(key) and key not in known.items[kind]]
    # In capitals, which no library's key has. A sheet from a file may hold stand-ins already.
    free = (key for number in range(len(copies)) if (key := f"HIDDEN {number + 1}") not in copies)
    return dict(zip(hidden, free, strict=False))


def _copies(build: Build, kind: str, keys: dict[str, str], **plain: Any) -> dict[str, Any]:
    copies = {key: copy for key, copy in build.copies(kind).items() if key not in keys}
    for number, (key, stand_in) in enumerate(keys.items(), 1):
        name = HIDDEN_NAMES[kind].replace("a", "A", 1) + (f" ({number})" if number > 1 else "")
        words = {"key": stand_in, "name": name, "description": ""}
        copies[stand_in] = build.item(kind, key).but(**words, **plain)
    return copies


def _template(template: Template, keys: dict[str, dict[str, str]]) -> Template:
    return template.but(grants=tuple(_grant(grant, keys[grant.kind]) for grant in template.grants))


def _grant(grant: Grant, keys: dict[str, str]) -> Grant:
    options = list(grant.options)
    for place, option in enumerate(grant.options):
        if option.key in keys:
            # Options that differ only in their subjects must stay apart.
            subjects = [other.subject for other in grant.options if other.key == option.key]
            subject = f"choice {subjects.index(option.subject) + 1}" if subjects[1:] else ""
            options[place] = Option(key=keys[option.key], rank=option.rank, subject=subject)
    return Grant(kind=grant.kind, options=tuple(options))


def _without_traces(build: Build, library: Library, known: Sheet) -> Build:
    """A key is made from a name, and stays behind in what a build remembers of things that it once had."""
    held: dict[str, tuple[ShelfContents[Any], Container[str]]] = {
        "skill": (library.skills, known.items["skill"].keys()),
        "aspect": (library.aspects, known.items["aspect"].keys()),
        "heritage": (library.heritages, {build.heritage.key} if build.heritage else set()),
        "vocation": (library.vocations, {vocation.key for vocation in build.vocations}),
    }

    def is_open(text: str) -> bool:
        return not any(
            kind in held and held[kind][0].withholds(key) and key not in held[kind][1]
            for kind, key in pairwise(text.split("|"))
        )

    heritage = build.heritage
    if heritage:
        heritage = heritage.but(
            recommends=tuple(key for key in heritage.recommends if is_open(f"aspect|{key}"))
        )
    return build.but(
        heritage=heritage,
        choices={slot: answer for slot, answer in build.choices.items() if is_open(slot) and is_open(answer)},
        typed=tuple(filter(is_open, build.typed)),
        pins={trait: edge for trait, edge in build.pins.items() if is_open(trait)},
    )
