"""Finding which of a spreadsheet's columns is which: by its header, or else by what is in it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import islice
from string import ascii_uppercase

from toolkit.refusals import Refusal
from toolkit.text import folded

from ..columns import HIDDEN, Column
from ..shelves import Shelf
from .delimited import Row

ROWS_SEARCHED = 30
_LONGEST_HEADER = 60


@dataclass(frozen=True)
class Header:
    row: Row
    meanings: dict[int, Column]
    """By place. Two places may claim one column."""

    @property
    def known(self) -> int:
        return len(set(self.meanings.values()))


def letter(place: int) -> str:
    """A column's name in a spreadsheet program."""
    return (letter(place // 26 - 1) if place >= 26 else "") + ascii_uppercase[place % 26]


def header_in(rows: Iterable[Row], shelf: Shelf) -> Header | None:
    """The early row that names the most columns. A title may come before it."""
    early = list(islice(rows, ROWS_SEARCHED))
    headers = [Header(row, _meanings(row, shelf)) for row in early]
    # One known word makes a header only of the names' column, and not if it is a title over wider rows.
    usual_width = sorted(len(row.cells) for row in early)[len(early) // 2] if early else 0
    likely = [
        header
        for header in headers
        if (header.known > 1 and not _is_item(header))
        or (_has_names(header.meanings) and len(header.row.cells) >= usual_width)
    ]
    return max(likely, key=lambda header: header.known, default=None)


def places_by_header(header: Header) -> dict[int, Column]:
    if not _has_names(header.meanings):
        raise Refusal(f"Row {header.row.number} is a header, but it has no column called Name.")
    places = {}
    for column in dict.fromkeys(header.meanings.values()):
        claims = [place for place, meant in header.meanings.items() if meant is column]
        exact = [place for place in claims if _bare(header.row.cells[place]) == _bare(column.header)]
        first, *others = exact or claims
        if others:
            raise Refusal(
                f"Columns {letter(first)} (“{header.row.cells[first]}”) and {letter(others[0])}"
                f" (“{header.row.cells[others[0]]}”) could both be {column.header}. Rename or remove one."
            )
        places[first] = column
    return places


def places_by_content(rows: list[Row], shelf: Shelf) -> dict[int, Column]:
    columns = [column for column in (*shelf.columns, HIDDEN) if column.write]
    filled: dict[int, list[str]] = {}
    for row in rows:
        for place, cell in enumerate(row.cells):
            if cell:
                filled.setdefault(place, []).append(cell)
    # An export that has lost its header. A player's has no Hidden column.
    if len(columns) - 2 <= max(filled) < len(columns) and all(
        _fits(columns[place], cells) for place, cells in filled.items()
    ):
        return {place: columns[place] for place in sorted(filled)}
    texts = (column for column in columns if column.is_text)
    places: dict[int, Column] = {}
    for place, cells in sorted(filled.items()):
        fitting = (column for column in columns if not column.is_text and _fits(column, cells))
        column = next(fitting, None) or next(texts, None)
        if not column or column in places.values():
            raise Refusal(
                f"There is no header, and column {letter(place)} (“{cells[0][:40]}”) could be more than one"
                f" thing. Add a row of headers from: {', '.join(column.header for column in columns)}."
            )
        places[place] = column
    if not _has_names(places):
        raise Refusal("There is no header, and no column that looks like names.")
    return places


def _has_names(places: dict[int, Column]) -> bool:
    return any(column.field == "name" for column in places.values())


def _is_item(header: Header) -> bool:
    """`Dodge, Coordination, U, Hidden` has two known words, but they are values."""
    return not _has_names(header.meanings) and all(
        _fits(column, [header.row.cells[place]]) for place, column in header.meanings.items()
    )


def _fits(column: Column, cells: list[str]) -> bool:
    """Half will do, so that a slip is reported in its own row."""
    sample, readable = cells[:ROWS_SEARCHED], 0
    for cell in sample:
        try:
            column.read(cell)
        except ValueError:
            continue
        readable += 1
    return 2 * readable >= len(sample)


def _meanings(row: Row, shelf: Shelf) -> dict[int, Column]:
    known = _columns_by_header(shelf)
    return {
        place: column
        for place, cell in enumerate(row.cells)
        if len(cell) <= _LONGEST_HEADER
        and (column := known.get(_bare(cell)) or known.get(_bare(cell.partition("(")[0])))
    }


@cache
def _columns_by_header(shelf: Shelf) -> dict[str, Column]:
    columns = (*shelf.columns, HIDDEN)
    known = {_bare(header): column for column in columns for header in (*column.aliases, column.header)}
    own_words = (shelf.singular, shelf.plural, f"{shelf.singular} name")
    return dict.fromkeys(map(_bare, own_words), known["name"]) | known


def _bare(header: str) -> str:
    return re.sub(r"[\W_]", "", folded(header))
