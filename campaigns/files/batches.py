from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

MOST_ROWS = 500
MOST_BYTES = 2 * 2**20


def batches(rows: Iterable[T], size_of: Callable[[T], int]) -> Iterator[list[T]]:
    """Many short rows at a time or a few long ones, so that memory does not depend on what they hold."""
    batch: list[T] = []
    size = 0
    for row in rows:
        batch.append(row)
        size += size_of(row)
        if len(batch) == MOST_ROWS or size >= MOST_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
