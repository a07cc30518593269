"""How large a spreadsheet may be. A shelf holds 2,000 items, which is about 200 kB."""

from toolkit.refusals import Refusal

FILE_MEGABYTES = 2
UNPACKED_MEGABYTES = 10
ROWS = 5000
COLUMNS = 100


def require_size(size: int) -> None:
    if size > FILE_MEGABYTES * 2**20:
        raise Refusal(f"A spreadsheet can be up to {FILE_MEGABYTES} MB.")


def require_within(row: int, width: int) -> None:
    """For a row that has something in it. Empty rows and cells at the edges do not count."""
    if row > ROWS:
        raise Refusal(f"A spreadsheet can have up to {ROWS:,} rows, and row {row:,} is filled.")
    if width > COLUMNS:
        raise Refusal(f"A spreadsheet can have up to {COLUMNS} columns, and row {row} has more.")
