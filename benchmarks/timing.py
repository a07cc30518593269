"""Timing one thing against the unit."""

from collections.abc import Callable
from dataclasses import dataclass
from statistics import median
from time import perf_counter

WARM_UP = 3


@dataclass(frozen=True)
class Measure:
    name: str
    target: float
    """In units."""
    run: Callable[[], object]
    prepare: Callable[[], object] = lambda: None
    """Runs before each sample, untimed."""


@dataclass(frozen=True)
class Timing:
    """In seconds."""

    unit: float
    median: float
    slowest: float


def seconds(run: Callable[[], object]) -> float:
    start = perf_counter()
    run()
    return perf_counter() - start


def time_against(unit: Callable[[], object], measure: Measure, samples: int) -> Timing:
    """The unit is sampled in turn with the measure, so that both meet the same load on the machine."""
    units, times = [], []
    for _ in range(WARM_UP + samples):
        measure.prepare()
        unit()
        units.append(seconds(unit))
        times.append(seconds(measure.run))
    return Timing(median(units[WARM_UP:]), median(times[WARM_UP:]), max(times[WARM_UP:]))
