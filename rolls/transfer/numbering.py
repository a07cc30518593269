"""A table's ids and their numbers in a file, in 8 bytes a row. A dict would take over 100."""

from array import array
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping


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
