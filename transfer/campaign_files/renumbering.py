"""A file numbers each table's rows from 1. Ids are changed on the way out and in, wherever they are kept."""

from array import array
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from django.apps import apps
from django.db.models import ForeignKey, Model
from pydantic import ValidationError

from campaigns.entry_kinds import SHOWN, TYPED, kinds_of
from campaigns.games import BaseGame
from campaigns.models import Note

from ..files.formats import CAMPAIGN, first_fault
from ..files.tables import Field, Row, Table

Ids = Mapping[type[Model], Mapping[int, int]]


def renumbered(table: Table, row: Row, ids: Ids) -> Row:
    changed = dict(row)
    for field in table.fields:
        if (field.primary_key or field.is_relation) and field.name in row:
            changed[field.name] = _new_id(table, _numbered_model(field), row[field.name], ids)
    return changed


def renumbered_data(table: Table, entry: Row, ids: Ids, game: BaseGame, keep_words: bool = True) -> Row:
    """An entry's data is held to its kind's declaration, which also says where its ids are."""

    def rewrite(role: str, value: Any) -> Any:
        if role in (SHOWN, TYPED):
            return value if keep_words or role == SHOWN else ""
        model = apps.get_model(role)
        # The log outlives a note. No note is numbered 0, so its link leads nowhere, as it did before.
        return ids[Note].get(value, 0) if model is Note else _new_id(table, model, value, ids)

    if not (kind := kinds_of(game).get(entry["kind"])):
        raise CAMPAIGN.inconsistent(
            f"log entry {entry['number']} is of no known kind. A newer release may know it"
        )
    try:
        return kind.rewritten(entry.get("data", {}), rewrite)
    except ValidationError as error:
        raise CAMPAIGN.inconsistent(f"in log entry {entry['number']}, {first_fault(error)}") from None


def _numbered_model(field: Field) -> type[Model]:
    """A row that hangs from another, one to one, shares its id."""
    return _numbered_model(field.target_field) if isinstance(field, ForeignKey) else field.model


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
