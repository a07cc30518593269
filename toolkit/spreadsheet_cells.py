"""Rows as text for a spreadsheet program, in which what users wrote stays text."""

import csv
import re
from collections.abc import Iterable, Sequence
from io import StringIO

# A spreadsheet program runs a cell that starts like a formula, unless an apostrophe comes first.
_FORMULA = re.compile(r"'*[-+=@]")


def written(rows: Iterable[Sequence[str | int | None]], delimiter: str) -> str:
    text = StringIO()
    quoting = csv.QUOTE_MINIMAL if delimiter == "\t" else csv.QUOTE_NONNUMERIC
    csv.writer(text, delimiter=delimiter, quoting=quoting).writerows(  # type: ignore[arg-type]
        [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row]
        for row in rows
    )
    return text.getvalue()


def unescaped(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
