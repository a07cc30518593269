"""Queries that every roll makes, compiled once. Building one through the ORM costs more than running it."""

from collections.abc import Callable
from functools import cache
from inspect import signature
from typing import TypeVar

from django.db import connection
from django.db.models import Model, QuerySet

M = TypeVar("M", bound=Model)

# Stand-ins for the arguments while a query is compiled: valid ids, which no query here holds as constants.
_FIRST_STAND_IN = 2_000_000_000


def prepared(build: Callable[..., QuerySet[M]]) -> Callable[..., list[M]]:
    """`build` filters by its arguments, and must make the same query of whole rows whatever they are."""
    stand_ins = range(_FIRST_STAND_IN, _FIRST_STAND_IN + len(signature(build).parameters))

    @cache
    def compiled() -> tuple[type[M], str, tuple[object, ...]]:
        queryset = build(*stand_ins)
        return queryset.model, *queryset.query.sql_with_params()

    def run(*arguments: int | str) -> list[M]:
        # As in the ORM, a number too large for its column matches nothing.
        largest = connection.ops.integer_field_range("BigIntegerField")[1]
        if any(isinstance(argument, int) and argument > largest for argument in arguments):
            return []
        model, sql, parameters = compiled()
        values = {str(stand_in): argument for stand_in, argument in zip(stand_ins, arguments, strict=True)}
        return list(model._default_manager.raw(sql, [values.get(str(each), each) for each in parameters]))

    return run
