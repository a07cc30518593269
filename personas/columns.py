"""What a shelf's columns mean. A game declares them with the functions here, or with `Column` itself."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from toolkit.text import folded, listed

Fields = dict[str, Any]

_YES = ("yes", "y", "true", "1", "x", "✓", "✔", "☑")
_NO = ("no", "n", "false", "0", "☐")
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-"))
# A spreadsheet may show 2 as 2.00, and -2 as (2) or 2-. Three decimals would be a thousand.
_NUMBER = re.compile(
    r"(?P<sign>[-+(]?) ?(?P<digits>[0-9]{1,6})(?:[.,]00?)?(?P<end>[-)]?)(?: ?(?:dp|xp|pts?|points?))?"
)


@dataclass(frozen=True)
class Column:
    header: str
    field: str
    """The field of the shelf's `ItemForm` that an empty cell resets."""
    read: Callable[[str], Fields]
    """From a filled cell to the form fields that it sets. Its ValueError finishes the sentence “cell …”."""
    write: Callable[[Any], str | int | None] | None
    """From an item's copy to its cell. A column without this is read but never exported."""
    aliases: tuple[str, ...] = ()
    """Other headers that people give it."""
    is_text: bool = False
    """Any cell will do, so the column cannot be recognised by what is in it."""


def text(header: str, field: str, *aliases: str) -> Column:
    return Column(header, field, lambda cell: {field: cell}, attrgetter(field), aliases, is_text=True)


def number(header: str, field: str, *aliases: str) -> Column:
    return Column(header, field, lambda cell: {field: whole_number(cell)}, attrgetter(field), aliases)


def flag(header: str, field: str, *aliases: str, yes: Iterable[str] = (), no: Iterable[str] = ()) -> Column:
    """Yes or no. `yes` and `no` are further words for each, in lower case."""
    words = dict.fromkeys((*_YES, folded(header), *yes), True) | dict.fromkeys((*_NO, *no), False)

    def read(cell: str) -> Fields:
        if plain(cell) not in words:
            raise ValueError("is neither yes nor no.")
        return {field: words[plain(cell)]}

    return Column(header, field, read, lambda item: "yes" if getattr(item, field) else "no", aliases)


def choice(header: str, field: str, words: Mapping[Any, tuple[str, ...]], *aliases: str) -> Column:
    """`words` has the ways to write each of the field's values. The first is the one exported."""
    values = {plain(word): value for value, spellings in words.items() for word in spellings}

    def read(cell: str) -> Fields:
        if plain(cell) not in values:
            raise ValueError(f"is not {listed((spellings[0] for spellings in words.values()), 'or')}.")
        return {field: values[plain(cell)]}

    return Column(header, field, read, lambda item: words[getattr(item, field)][0], aliases)


def name(*aliases: str) -> Column:
    return text("Name", "name", "Title", *aliases)


DESCRIPTION = text(
    "Description", "description", "Desc", "Notes", "Note", "Details", "Summary", "Effect", "Text"
)
# Every shelf has this one, after its own. It is not a field of the form.
HIDDEN = flag("Hidden", "hidden", "Hide", "Secret", "Hidden from players", no=("shown", "visible"))


def plain(cell: str) -> str:
    """A cell without its case, its quotation marks or its choice of dash."""
    return folded(cell).translate(_DASHES).strip("\"'“”„‘«» ")


def whole_number(cell: str) -> int:
    match = _NUMBER.fullmatch(plain(cell))
    marks = match["sign"] + match["end"] if match else None
    if not match or marks not in ("", "+", "-", "()"):
        raise ValueError("is not a whole number.")
    return int(match["digits"]) * (1 if marks in ("", "+") else -1)
