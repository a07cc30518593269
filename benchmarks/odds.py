"""Exact odds for 12 dice, uncached, against each of the ways that icepool can work them out."""

from collections.abc import Callable
from statistics import median
from typing import Any

import icepool

from rulebook import geoza
from rulebook.geoza import chances

from .sites import Bench, verdict
from .timing import seconds

POOL, SKILL, DIFFICULTY = 12, 3, 9
TARGET = 20


def _level(kept: int, surplus: int) -> int:
    return int(geoza.Degree.of_margin(kept + SKILL - DIFFICULTY).shifted(max(surplus, -1)))


def _by_evaluator() -> Any:
    class Test(icepool.MultisetEvaluator):  # type: ignore[misc]
        def next_state(self, state: Any, order: Any, face: int, count: int) -> tuple[int, int]:
            kept, surplus = state or (0, 0)
            if face > 1:
                return (max(kept, face) if count else kept), surplus
            return kept, surplus + (-count if face else count)

    return Test().evaluate((icepool.d10 - 1).pool(POOL)).map(_level, star=True)


def _by_adding_dice() -> Any:
    def add_die(state: tuple[int, int], face: int) -> tuple[int, int]:
        return max(state[0], face if face > 1 else 0), state[1] + (face == 0) - (face == 1)

    states = icepool.map(add_die, icepool.Die([(0, 0)]), icepool.d10 - 1, repeat=POOL, star=False)
    return states.map(_level, star=True)


def _uncached() -> None:
    chances._hands.cache_clear()
    geoza.odds(POOL, SKILL, DIFFICULTY)


def _median_ms(work: Callable[[], object], samples: int) -> float:
    return 1000 * median(seconds(work) for _ in range(samples))


def run(bench: Bench) -> None:
    exact = geoza.odds(POOL, SKILL, DIFFICULTY)
    methods = (_by_evaluator, _by_adding_dice)
    for method in methods:
        levels = method()
        if exact != {degree: levels.probability(int(degree)) for degree in geoza.Degree}:
            raise AssertionError(f"{method.__name__} disagrees with the rulebook.")
    theirs = min(_median_ms(method, 9) for method in methods)
    ours = _median_ms(_uncached, bench.samples)
    print(
        f"Odds for {POOL} dice took {ours:.2f} ms, and icepool's fastest method {theirs:.1f} ms:"
        f" {theirs / ours:.0f}x (target {TARGET}x{verdict(theirs / ours >= TARGET)})."
    )
