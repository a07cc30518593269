"""Rows of cells as text: what a paste or a CSV file holds."""

import csv
import re
from collections.abc import Iterator
from io import StringIO
from typing import NamedTuple

from toolkit.refusals import Refusal
from toolkit.spreadsheet_cells import unescaped

from . import limits

DELIMITERS = "\t;,|"

_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u2060\ufeff"))
# Such programs copy `"Hello", she said` to the clipboard just as it is.
_OPENS_WITH_QUOTATION = re.compile(r'(?<![^\t\n])"[^"\t\n]+"(?! *(?:[\t\n]|$))[^"\t\n][^\t\n]*')


class Row(NamedTuple):
    number: int
    """As the spreadsheet counts: from 1, with the empty rows."""
    cells: list[str]


def rows_in(text: str, delimiter: str) -> Iterator[Row]:
    """The rows that have something in them, without their empty last cells."""
    lines = StringIO(_regular(text, delimiter))
    number = 0
    try:
        for number, raw in enumerate(
            csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True), 1
        ):
            cells = [unescaped(cell.strip()) for cell in raw]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                limits.require_within(number, len(cells))
                yield Row(number, cells)
    except csv.Error:
        raise Refusal(
            f"Row {number + 1} has a cell that opens with a quotation mark and does not end with one,"
            " or one that is far too long."
        ) from None


def _regular(text: str, delimiter: str) -> str:
    """The text with its line ends and quotation marks as CSV has them."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").translate(_INVISIBLE)
    if delimiter == "\t":
        return _OPENS_WITH_QUOTATION.sub(lambda cell: '"{}"'.format(cell[0].replace('"', '""')), text)
    if '"' in text:
        return text
    # A word processor curls the marks round a cell.
    return re.sub(rf"(?<![^{delimiter}\n]) ?[“„]([^“”„]*)[”“](?![^{delimiter}\n])", r'"\1"', text)
