"""Turning an uploaded file into the text that a paste of it would be."""

import warnings
from collections.abc import Iterator
from contextlib import closing
from io import BytesIO
from itertools import islice
from typing import Any, NamedTuple
from zipfile import ZipFile

from toolkit.refusals import Refusal
from toolkit.spreadsheet_cells import written
from toolkit.text import folded, listed

from ..shelves import Shelf
from . import delimited, limits
from .headers import header_in

_SHEETS_TRIED = 10
_LAST_ROW_OF_A_WORKSHEET = 2**20


class Source(NamedTuple):
    text: str
    note: str = ""


def source_from(data: bytes, shelf: Shelf) -> Source:
    limits.require_size(len(data))
    if data.startswith(b"PK\x03\x04"):
        return _from_workbook(data, shelf)
    try:
        return Source(data.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise Refusal(
            "That file is not UTF-8 text. Save it as “CSV UTF-8” or .xlsx, or paste its cells."
        ) from None


def _from_workbook(data: bytes, shelf: Shelf) -> Source:
    # Imported here, as it would add a fifth of a second to every start.
    from openpyxl import load_workbook

    try:
        with ZipFile(BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > limits.UNPACKED_MEGABYTES * 2**20:
                raise Refusal(f"An .xlsx file can unpack to at most {limits.UNPACKED_MEGABYTES} MB.")
        # Its warnings are about styles and other things that are not read.
        with (
            warnings.catch_warnings(action="ignore"),
            closing(load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)) as book,
        ):
            return _best_sheet([sheet for sheet in book.worksheets if sheet.sheet_state == "visible"], shelf)
    except Refusal:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise.
        raise Refusal(
            "That is not a whole .xlsx workbook. Save it as .xlsx or CSV, or paste its cells."
        ) from error


def _best_sheet(sheets: list[Any], shelf: Shelf) -> Source:
    """The sheet that is named after the shelf, or else the one whose header fits best."""
    named = [sheet for sheet in sheets if folded(shelf.singular) in folded(sheet.title)]
    texts = {sheet.title: written(_rows(sheet), "\t") for sheet in (named or sheets)[:_SHEETS_TRIED]}

    def fit(title: str) -> tuple[int, bool]:
        header = header_in(delimited.rows_in(texts[title], "\t"), shelf)
        return header.known if header else 0, bool(texts[title])

    best = max(texts, key=fit)
    others = [f"“{sheet.title}”" for sheet in sheets if sheet.title != best]
    return Source(texts[best], f"The sheet “{best}” was read, and not {listed(others)}." if others else "")


def _rows(sheet: Any) -> Iterator[list[str | int]]:
    sheet.reset_dimensions()  # Some programs record a wrong size.
    rows = sheet.iter_rows(max_col=limits.COLUMNS + 1, values_only=True)
    previous = 0
    for number, values in enumerate(islice(rows, _LAST_ROW_OF_A_WORKSHEET), 1):
        if values.count(None) == len(values):
            continue
        width = max(place for place, value in enumerate(values, 1) if value is not None)
        limits.require_within(number, width)
        yield from [[]] * (number - previous - 1)
        # The empty last cell puts a tab even in a sheet of one column, so its commas divide nothing.
        yield [*map(_cell, values[:width]), ""]
        previous = number


def _cell(value: object) -> str | int:
    if isinstance(value, int):
        return value
    return "" if value is None else str(value).replace("_x000D_", "")
