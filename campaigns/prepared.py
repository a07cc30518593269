"""The queries of every roll and table, compiled once. Building one in the ORM costs more than running it."""

from collections.abc import Callable, Iterator
from copy import copy
from functools import lru_cache
from itertools import count
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet
from django.db.models.sql.compiler import SQLCompiler

from .models import Campaign, Seat

M = TypeVar("M", bound=Model)
Argument = int | str | list[int] | Seat
Shape = int | str | None
"""What the SQL may depend on: a list's length, or a seat's role."""

# Stand-ins for the arguments while a query is compiled: valid ids, which no query here holds as constants.
_FIRST_STAND_IN = 2_000_000_000
_LARGEST_NUMBER = 2**63 - 1


def prepared(build: Callable[..., QuerySet[M]]) -> Callable[..., list[M]]:
    """`build` gets stand-ins. It may filter by them, and ask a seat for its role, id and campaign."""

    @lru_cache(maxsize=64)
    def compiled(shapes: tuple[Shape, ...]) -> tuple[SQLCompiler, str, tuple[object, ...]]:
        ids = count(_FIRST_STAND_IN)
        compiler = build(*(_stand_in(shape, ids) for shape in shapes)).query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        return compiler, sql, tuple(parameters)

    def run(*arguments: Argument) -> list[M]:
        parts = [_taken_apart(argument) for argument in arguments]
        values = [value for _, held in parts for value in held]
        # As in the ORM, an empty list or a number too large for its column matches nothing.
        if [] in arguments or any(isinstance(value, int) and value > _LARGEST_NUMBER for value in values):
            return []
        compiler, sql, parameters = compiled(tuple(shape for shape, _ in parts))
        real = {str(stand_in): value for stand_in, value in enumerate(values, _FIRST_STAND_IN)}
        return _fetch(compiler, sql, [real.get(str(each), each) for each in parameters])

    return run


def _taken_apart(argument: Argument) -> tuple[Shape, list[Any]]:
    if isinstance(argument, Seat):
        return argument.role, [argument.pk, argument.campaign_id]
    if isinstance(argument, list):
        return len(argument), argument
    return None, [argument]


def _stand_in(shape: Shape, ids: Iterator[int]) -> Argument:
    if isinstance(shape, str):
        return Seat(pk=next(ids), campaign=Campaign(pk=next(ids)), role=shape)
    return next(ids) if shape is None else [next(ids) for _ in range(shape)]


def _fetch(shared: SQLCompiler, sql: str, parameters: list[object]) -> list[Any]:
    """Django builds the models, with joins and annotations, from the SQL that it made before."""
    compiler, query = copy(shared), copy(shared.query)
    vars(compiler).update(connection=connections[DEFAULT_DB_ALIAS], as_sql=lambda: (sql, parameters))
    vars(query).update(get_compiler=lambda using: compiler)
    return list(QuerySet(query.model, query))
