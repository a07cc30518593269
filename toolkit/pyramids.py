"""The shape of a picture that is cut into tiles, at its own size and at each half of the size before."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

TILE_SIDE = 512


class Square(NamedTuple):
    level: int
    column: int
    row: int


class Pyramid(NamedTuple):
    width: int
    height: int

    @property
    def top(self) -> int:
        """The level that is one tile. Level 0 is the picture's own size."""
        return ((max(self) - 1) // TILE_SIDE).bit_length()

    def size(self, level: int) -> tuple[int, int]:
        return ceil(self.width / 2**level), ceil(self.height / 2**level)

    def grid(self, level: int) -> tuple[int, int]:
        width, height = self.size(level)
        return ceil(width / TILE_SIDE), ceil(height / TILE_SIDE)

    def squares(self) -> Iterator[Square]:
        for level in range(self.top + 1):
            columns, rows = self.grid(level)
            yield from (Square(level, column, row) for row in range(rows) for column in range(columns))

    def size_of(self, square: Square) -> tuple[int, int]:
        """Those at the right and at the bottom are smaller."""
        width, height = self.size(square.level)
        return min(TILE_SIDE, width - square.column * TILE_SIDE), min(
            TILE_SIDE, height - square.row * TILE_SIDE
        )
