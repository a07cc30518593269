"""What an import would do. Each row goes through the form that edits one item."""

import re
from dataclasses import dataclass, field
from typing import Any

from campaigns.models import Campaign
from toolkit.invisible_characters import tidied
from toolkit.text import digest_of, folded

from ..columns import Column, Fields, plain
from ..entries import Change
from ..models import LibraryItem
from ..shelves import Copy, Shelf, new_key
from .labelled_cells import Record, read

State = LibraryItem.State

_NOTHING = ("", "-", "--", "n/a")
_NOT_A_NAME = re.compile(r"(?:sub|grand )?totals?:?|sum:?|#N/A|#[A-Z/0]+[!?]", re.I)


@dataclass(frozen=True)
class Line:
    row: int
    item: Copy
    state: str
    changes: list[Change]


@dataclass
class Preview:
    notes: list[str]
    new: list[Line] = field(default_factory=list)
    changed: list[Line] = field(default_factory=list)
    unchanged: list[Line] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)

    @property
    def digest(self) -> str:
        """Sent back on confirming, to prove that this is the preview that was shown."""
        return digest_of(repr((self.new, self.changed)))


def preview_of(text: str, shelf: Shelf, campaign: Campaign) -> Preview:
    reading, contents = read(text, shelf), shelf.contents(campaign)
    preview, keys = Preview(reading.notes), set(contents.all)
    earlier: dict[str, tuple[int, Fields, str]] = {}
    for record in reading.records:
        try:
            key, values, state = _checked(record, shelf, campaign)
        except ValueError as error:
            preview.problems.append(f"Row {record.row}: {error}")
            continue
        row, *first = earlier.setdefault(folded(values["name"]), (record.row, values, state))
        if first != [values, state]:
            preview.problems.append(
                f"Row {record.row}: {values['name']} is also in row {row}, and they differ."
            )
        elif row != record.row:
            preview.notes.append(f"Row {record.row} repeats row {row}, so it is read once.")
        elif key:
            item = shelf.copy_type.model_validate(values | {"key": key})
            changes = _changes(shelf, contents.all[key], item)
            if state != contents.rows[key].state:
                changes.append(Change("For players", contents.rows[key].state, state))
            (preview.changed if changes else preview.unchanged).append(Line(row, item, state, changes))
        else:
            item = shelf.copy_type.model_validate(
                values | {"key": new_key(values["name"], keys.__contains__)}
            )
            keys.add(item.key)
            preview.new.append(Line(row, item, state, []))
    return preview


def _checked(record: Record, shelf: Shelf, campaign: Campaign) -> tuple[str | None, Fields, str]:
    """The key of the item that the row is about, if there is one yet, with its new values and state."""
    if record.surplus:
        raise ValueError(
            f"“{record.surplus[:60]}” is past the last header. Give its column one,"
            " or put quotation marks round a cell that has a comma in it."
        )
    contents = shelf.contents(campaign)
    said, emptied = _said(record, contents.keys_by_name)
    key = contents.keys_by_name.get(folded(said["name"])) or contents.keys_by_name.get(
        folded(tidied(said["name"]))
    )
    fields = shelf.form.base_fields
    data: Fields = {name: form_field.initial for name, form_field in fields.items()}
    if key:
        kept = shelf.form(shelf=shelf, campaign=campaign, key=key).initial
        reset = {
            name for name in emptied & fields.keys() if data[name] is not None or not fields[name].required
        }
        data |= {name: value for name, value in kept.items() if name not in reset}
        said["name"] = contents.all[key].name  # DODGE is Dodge, not a new spelling for it.
    form = shelf.form(data | said, shelf=shelf, campaign=campaign, key=key)
    if not form.is_valid():
        name, errors = next(iter(form.errors.as_data().items()))
        header = next((column.header for column in shelf.columns if column.field == name), "")
        cause = (
            f"needs something under {header}."
            if errors[0].code == "required"
            else f"under {header}: {errors[0].messages[0]}"
        )
        raise ValueError(f"“{said['name'][:60]}” {cause}")
    state = contents.rows[key].state if key else State.SHOWN
    if state != State.ARCHIVED and "hidden" in said.keys() | emptied:
        state = State.HIDDEN if said.get("hidden") else State.SHOWN
    return key, form.values(), str(state)


def _said(record: Record, names: dict[str, str]) -> tuple[Fields, set[str]]:
    """The form fields that the row's cells set, and those whose cells are empty."""
    said: Fields = {}
    emptied: set[str] = set()
    sayers: dict[str, Column] = {}
    for column, cell in record.cells.items():
        if not cell or (not column.is_text and plain(cell) in _NOTHING):
            emptied.add(column.field)
            continue
        try:
            fields = _name(column, cell, names) if column.field == "name" else column.read(cell)
        except ValueError as error:
            raise ValueError(f"“{cell[:60]}” under {column.header} {error}") from None
        for name, value in fields.items():
            other = sayers.setdefault(name, column)
            if said.setdefault(name, value) != value:
                raise ValueError(
                    f"“{record.cells[other][:60]}” under {other.header} and “{cell[:60]}” under"
                    f" {column.header} disagree."
                )
    if not said.get("name"):
        raise ValueError("It has no name.")
    return said, emptied


def _name(column: Column, cell: str, names: dict[str, str]) -> Fields:
    """A name that the library has is that item, whatever marks it seems to carry."""
    if folded(cell) in names:
        return {"name": cell}
    if _NOT_A_NAME.fullmatch(cell):
        raise ValueError("looks like a formula's result. Remove the row, or add that item by itself first.")
    return column.read(cell)


def _changes(shelf: Shelf, before: Copy, after: Copy) -> list[Change]:
    cells = (
        (column.header, column.write(before), column.write(after)) for column in shelf.columns if column.write
    )
    return [Change(header, _worded(old), _worded(new)) for header, old, new in cells if old != new]


def _worded(cell: Any) -> str:
    return "" if cell is None else str(cell)
