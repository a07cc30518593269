"""Sets of entry numbers, as the bits of an integer. 100,000 entries intersect in microseconds."""

from collections.abc import Iterator


def descending(bits: int) -> Iterator[int]:
    while bits:
        number = bits.bit_length() - 1
        bits ^= 1 << number
        yield number


def ascending(bits: int) -> Iterator[int]:
    while bits:
        lowest = bits & -bits
        bits ^= lowest
        yield lowest.bit_length() - 1


def below(bits: int, number: int) -> int:
    return bits & ((1 << min(number, bits.bit_length())) - 1)
