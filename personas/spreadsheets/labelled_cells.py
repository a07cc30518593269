"""From text to records: each row's cells by their meaning, and a note of all that is passed over."""

import re
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from toolkit.refusals import Refusal
from toolkit.text import listed

from ..columns import Column
from ..shelves import Shelf
from . import limits
from .delimited import DELIMITERS, Row, rows_in
from .headers import ROWS_SEARCHED, Header, header_in, letter, places_by_content, places_by_header

_RULED_LINE = re.compile(r"[-–—=_:+| ]*|```\w*")


class Record(NamedTuple):
    row: int
    cells: dict[Column, str]
    surplus: str
    """The first cell that lies past the header's end, if any does."""


@dataclass(frozen=True)
class Reading:
    records: list[Record]
    notes: list[str]


def read(text: str, shelf: Shelf) -> Reading:
    limits.require_size(len(text.encode()))
    if "\0" in text:
        raise Refusal("That is not UTF-8 text. Save it as “CSV UTF-8” or .xlsx, or paste its cells.")
    delimiter = max(DELIMITERS, key=lambda delimiter: _fit(text, delimiter, shelf))
    rows = [row for row in rows_in(text, delimiter) if not _RULED_LINE.fullmatch("".join(row.cells))]
    if not rows:
        raise Refusal("There are no rows to read. Paste some, or choose a file.")
    if header := header_in(rows, shelf):
        return _under_header(header, rows)
    places = places_by_content(rows, shelf)
    meanings = listed(f"{letter(place)} as {column.header}" for place, column in places.items())
    return Reading(
        [_record(row, places) for row in rows],
        [f"There is no header, so the columns are read by what is in them: {meanings}."],
    )


def _fit(text: str, delimiter: str, shelf: Shelf) -> tuple[int, bool, int]:
    """The right delimiter gives the best header. Without one, it is a tab or what divides the most rows."""
    early: list[Row] = []
    if delimiter not in text:
        return -1, False, 0
    # If this is the delimiter, the full reading will say what is wrong.
    with suppress(Refusal):
        early.extend(islice(rows_in(text, delimiter), ROWS_SEARCHED))
    header = header_in(early, shelf)
    return header.known if header else 0, delimiter == "\t", sum(len(row.cells) > 1 for row in early)


def _under_header(header: Header, rows: list[Row]) -> Reading:
    places, width = places_by_header(header), len(header.row.cells)
    records, skipped, filled = [], [], set[int]()
    for row in rows:
        if row.number > header.row.number and row.cells != header.row.cells:
            records.append(_record(row, places, surplus=next(filter(None, row.cells[width:]), "")))
            filled.update(place for place, cell in enumerate(row.cells[:width]) if cell)
        elif row is not header.row:
            why = "is above the header" if row.number < header.row.number else "repeats the header"
            skipped.append(
                f"Row {row.number} (“{next(filter(None, row.cells))[:60]}”) {why}, so it is not read."
            )
    if not records:
        raise Refusal(f"Row {header.row.number} is a header, and there are no rows under it.")
    unread = [
        f"Column {letter(place)} (“{header.row.cells[place][:60]}”) is unknown, so it is not read."
        for place in sorted(filled - places.keys())
    ]
    return Reading(records, unread + skipped)


def _record(row: Row, places: dict[int, Column], surplus: str = "") -> Record:
    cells = {column: row.cells[place] if place < len(row.cells) else "" for place, column in places.items()}
    return Record(row.number, cells, surplus)
