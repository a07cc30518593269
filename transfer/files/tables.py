"""Any model's rows as plain values, streamed out of the database and into it in bounded memory."""

from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from functools import cached_property
from typing import Any, TypeAlias, cast
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections, models
from pydantic import AwareDatetime, TypeAdapter, with_config
from pydantic_core import to_json
from typing_extensions import TypedDict

from toolkit.database import batches

from .formats import STRICT

Row = dict[str, Any]
Field: TypeAlias = "models.Field[Any, Any]"

# The first class that fits decides, so a subclass comes before its parent.
_TYPES: dict[type[Field], Any] = {
    models.BinaryField: bytes,
    models.BooleanField: bool,
    models.CharField: str,
    models.DateTimeField: AwareDatetime,
    models.DateField: date,
    models.DurationField: timedelta,
    models.FloatField: float,
    models.ForeignKey: int,
    models.IntegerField: int,
    models.JSONField: Any,
    models.TextField: str,
    models.UUIDField: UUID,
}


def plain_type(field: Field) -> Any:
    return next(plain for kind, plain in _TYPES.items() if isinstance(field, kind))


def line_of(row: Row) -> bytes:
    return to_json(row, bytes_mode="base64") + b"\n"


def batches_of(rows: Iterable[Row]) -> Iterator[list[Row]]:
    return batches(rows, lambda row: len(line_of(row)))


class Table:
    """A row holds each field by name, and a relation as the other row's id."""

    def __init__(self, model: type[models.Model], left_out: Iterable[str] = ()) -> None:
        self.model, self.name = model, model._meta.label_lower
        self.columns: list[Field] = list(model._meta.concrete_fields)
        self.fields = [field for field in self.columns if field.name not in left_out]
        self.holds_pictures = bytes in map(plain_type, self.fields)

    @cached_property
    def adapter(self) -> TypeAdapter[Row]:
        row_type = cast(Any, TypedDict)("Row", {field.name: self.type_of(field) for field in self.fields})
        return TypeAdapter(with_config(STRICT)(row_type))

    def type_of(self, field: Field) -> Any:
        return plain_type(field) | None if field.null else plain_type(field)

    def read(self, queryset: models.QuerySet[Any]) -> Iterator[Row]:
        names = [field.name for field in self.fields]
        found = queryset.order_by("pk").values_list(*(field.attname for field in self.fields))
        at_a_time = 4 if self.holds_pictures else 100
        return (dict(zip(names, values, strict=True)) for values in found.iterator(at_a_time))

    def insert(self, rows: Iterable[Row]) -> None:
        """Exactly as given, which `bulk_create` is not: it would stamp each entry with the present time."""
        # The connection itself: its thread-local proxy would be looked up again for every value.
        database = connections[DEFAULT_DB_ALIAS]
        quoted = database.ops.quote_name
        names = ", ".join(quoted(str(field.column)) for field in self.columns)
        slots = ", ".join(["%s"] * len(self.columns))
        statement = f"INSERT INTO {quoted(self.model._meta.db_table)} ({names}) VALUES ({slots})"

        def prepared(row: Row, field: Field) -> Any:
            value = row[field.name] if field.name in row else field.get_default()
            return field.get_db_prep_save(value, database)

        with database.cursor() as cursor:
            for batch in batches_of(rows):
                values = [[prepared(row, field) for field in self.columns] for row in batch]
                cursor.executemany(statement, values)
