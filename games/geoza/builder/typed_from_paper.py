"""Reading a sheet that was typed in from paper."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from campaigns.models import Seat
from rulebook import geoza
from toolkit.refusals import Refusal

from ..library.library import Library
from ..library.notation import Reader, items_in
from ..sheet.build import Build, Trait
from ..sheet.sheet import Sheet
from ..sheet.tallies import rating_trait
from .purchases import checked, still_typed, with_values

Values = dict[Trait, int]


class Reading(NamedTuple):
    values: Values
    faith_object: str = ""


def with_typed(build: Build, seat: Seat, attributes: str, skills: str, aspects: str, aria: bool) -> Build:
    sheet = Sheet(build)
    values, faith_object = _read(
        (attributes, partial(_rating, aria)),
        (skills, partial(_ranked, "skill", _reader(sheet, seat, "skill", "skills"))),
        (aspects, partial(_ranked, "aspect", _reader(sheet, seat, "aspect", "Aspects"))),
    )
    build = with_values(build, seat, values)
    if faith_object and faith_object != sheet.faith_object:
        build = build.but(faith_object=faith_object)
    final = {str(checked(trait, sheet, seat).identity): value for trait, value in values.items()}
    held = dict.fromkeys(still_typed(sheet), 1) | final
    return build.but(typed=tuple(trait for trait, value in held.items() if value))


def _reader(sheet: Sheet, seat: Seat, kind: str, noun: str) -> Reader:
    return Reader({**sheet.items[kind], **Library(seat.campaign).of_kind(kind).offered_to(seat)}, noun)


def _read(*sections: tuple[str, Callable[[str], Reading]]) -> Reading:
    """Any line that cannot be read stops them all."""
    wanted: Values = {}
    faith_object, unread = "", []
    for text, read in sections:
        for line in items_in(text):
            try:
                values, named = read(line)
            except ValueError as error:
                unread.append(str(error))
                continue
            if any(wanted.get(trait, value) != value for trait, value in values.items()):
                unread.append(f"“{line}” disagrees with an earlier line.")
            wanted |= values
            faith_object = named or faith_object
    if unread:
        raise Refusal(" ".join(["Nothing was changed.", *unread[:10]]))
    if not wanted:
        raise Refusal("Type at least one rating.")
    return Reading(wanted, faith_object)


def _rating(aria: bool, line: str) -> Reading:
    try:
        rating = geoza.read_rating(line)
    except ValueError as error:
        raise ValueError(f"“{line}”: {error}") from None
    if len(rating.faith_object) > 60:
        raise ValueError(f"“{line}”: Name the object of Faith in at most 60 characters.")
    values = {rating.attribute: rating.value, **rating.modifiers}
    scaled = {rating_trait(name): geoza.from_aria(value) if aria else value for name, value in values.items()}
    return Reading(scaled, rating.faith_object)


def _ranked(kind: str, reader: Reader, line: str) -> Reading:
    option = reader.option(line)
    return Reading({Trait(kind, option.key, option.subject): option.rank})
