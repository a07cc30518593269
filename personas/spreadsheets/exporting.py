"""A shelf as a file, in the form that an import reads."""

from io import BytesIO

from campaigns.models import Seat
from toolkit.spreadsheet_cells import written

from ..columns import HIDDEN
from ..shelves import Shelf
from .headers import letter

Cells = list[str | int | None]

_WIDEST_COLUMN = 70


def as_csv(shelf: Shelf, seat: Seat) -> bytes:
    # Excel takes a file for UTF-8 only if it starts with the byte-order mark.
    return written(_rows(shelf, seat), ",").encode("utf-8-sig")


def as_xlsx(shelf: Shelf, seat: Seat) -> bytes:
    # Imported here, as it would add a fifth of a second to every start.
    from openpyxl import Workbook
    from openpyxl.styles import Font

    book, rows = Workbook(), _rows(shelf, seat)
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = shelf.plural, "A2"
    for number, row in enumerate(rows, 1):
        for place, value in enumerate(row, 1):
            cell = sheet.cell(number, place, value)
            if isinstance(value, str):
                cell.data_type, cell.number_format = "s", "@"  # Text, even if it starts with "=".
            if number == 1:
                cell.font = Font(bold=True)
    for place, cells in enumerate(zip(*rows, strict=True)):
        longest = max(len(str(value)) for value in cells)
        sheet.column_dimensions[letter(place)].width = min(longest + 2, _WIDEST_COLUMN)
    saved = BytesIO()
    book.save(saved)
    return saved.getvalue()


def _rows(shelf: Shelf, seat: Seat) -> list[Cells]:
    contents = shelf.contents(seat.campaign)
    writers = {column.header: column.write for column in shelf.columns if column.write}
    rows: list[Cells] = [[*writers, HIDDEN.header]]
    for key, item in contents.offered_to(seat).items():
        rows.append([*(write(item) for write in writers.values()), "no" if key in contents.shown else "yes"])
    return rows if seat.is_guide else [row[:-1] for row in rows]
