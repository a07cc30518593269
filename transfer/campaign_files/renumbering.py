"""A file numbers each table's rows from 1. Ids are changed on the way out and in, wherever they are kept."""

from array import array
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from django.db.models import ForeignKey, Model

from campaigns.models import Entry, Note, Seat
from personas.models import Persona

from ..files.formats import CAMPAIGN
from ..files.tables import Field, Row, Table

Ids = Mapping[type[Model], Mapping[int, int]]

# Under these keys, at any depth, a log entry's data holds an id or a list of them.
IDS_IN_DATA: dict[str, type[Model]] = {
    "persona": Persona,
    "personas": Persona,
    "target": Persona,
    "seat": Seat,
    "seats": Seat,
    "note": Note,
}


def renumbered(table: Table, row: Row, ids: Ids) -> Row:
    changed = dict(row)
    for field in table.fields:
        if (field.primary_key or field.is_relation) and field.name in row:
            changed[field.name] = _new_id(table, _numbered_model(field), row[field.name], ids)
    if table.model is Entry and "data" in row:
        changed["data"] = _in_data(table, row["data"], ids)
    return changed


def _numbered_model(field: Field) -> type[Model]:
    """A row that hangs from another, one to one, shares its id."""
    return _numbered_model(field.target_field) if isinstance(field, ForeignKey) else field.model


def _in_data(table: Table, value: Any, ids: Ids, model: type[Model] | None = None) -> Any:
    if isinstance(value, list):
        return [_in_data(table, item, ids, model) for item in value]
    if model is Note and type(value) is int:
        # The log outlives a note. No note is numbered 0, so its link leads nowhere, as it did before.
        return ids[Note].get(value, 0)
    if model:
        return _new_id(table, model, value, ids)
    if isinstance(value, dict):
        return {key: _in_data(table, item, ids, IDS_IN_DATA.get(key)) for key, item in value.items()}
    return value


def _new_id(table: Table, model: type[Model], old: Any, ids: Ids) -> int | None:
    if old is None:
        return None
    if type(old) is not int or old not in ids[model]:
        missing = f"{model._meta.verbose_name} {str(old)[:20]}"
        raise CAMPAIGN.inconsistent(f"{table.name} refers to {missing}, which is not in the file")
    return ids[model][old]


class _Rising(Mapping[int, int]):
    def __init__(self, rising_ids: Iterable[int]) -> None:
        self._ids = array("q", rising_ids)

    def __len__(self) -> int:
        return len(self._ids)


class NumbersById(_Rising):
    def __getitem__(self, pk: int) -> int:
        place = bisect_left(self._ids, pk)
        if place == len(self) or self._ids[place] != pk:
            raise KeyError(pk)
        return place + 1

    def __iter__(self) -> Iterator[int]:
        return iter(self._ids)


class IdsByNumber(_Rising):
    def __getitem__(self, number: int) -> int:
        if not 1 <= number <= len(self):
            raise KeyError(number)
        return self._ids[number - 1]

    def __iter__(self) -> Iterator[int]:
        return iter(range(1, len(self) + 1))
