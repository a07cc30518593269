"""Reading a sheet that was typed in from paper."""

from collections.abc import Callable
from functools import partial

from campaigns.models import Seat
from campaigns.refusals import Refusal
from rulebook import geoza

from .build import Trait
from .library import Library
from .notation import Reader, items_in
from .tallies import rating_trait

Values = dict[Trait, int]


def read_typed(seat: Seat, attributes: str, skills: str, aspects: str, aria: bool) -> Values:
    """Each trait's value. Any line that cannot be read stops them all."""
    library = Library(seat.campaign)
    sections: list[tuple[str, Callable[[str], Values]]] = [
        (attributes, partial(_rating, aria)),
        (skills, partial(_ranked, "skill", Reader(library.skills.offered_to(seat), "skills"))),
        (aspects, partial(_ranked, "aspect", Reader(library.aspects.offered_to(seat), "Aspects"))),
    ]
    wanted: Values = {}
    unread = []
    for text, read in sections:
        for line in items_in(text):
            try:
                values = read(line)
            except ValueError as error:
                unread.append(str(error))
                continue
            if any(wanted.get(trait, value) != value for trait, value in values.items()):
                unread.append(f"“{line}” disagrees with an earlier line.")
            wanted |= values
    if unread:
        raise Refusal(" ".join(["Nothing was changed.", *unread[:10]]))
    if not wanted:
        raise Refusal("Type at least one rating.")
    return wanted


def _rating(aria: bool, line: str) -> Values:
    try:
        rating = geoza.read_rating(line)
    except ValueError as error:
        raise ValueError(f"“{line}”: {error}") from None
    values = {rating.attribute: rating.value, **rating.modifiers}
    return {rating_trait(name): geoza.from_aria(value) if aria else value for name, value in values.items()}


def _ranked(kind: str, reader: Reader, line: str) -> Values:
    option = reader.option(line)
    return {Trait(kind, option.key, option.subject): option.rank}
