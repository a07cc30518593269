"""Timing one thing against the unit."""

from collections.abc import Callable
from dataclasses import dataclass
from statistics import median, quantiles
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
    tail_target: float | None = None
    """For the 99th percentile, which takes more samples."""
    finish: Callable[[], object] = lambda: None
    """Runs after each sample, untimed."""


@dataclass(frozen=True)
class Timing:
    """In seconds."""

    unit: float
    median: float
    p99: float


def seconds(run: Callable[[], object]) -> float:
    start = perf_counter()
    run()
    return perf_counter() - start


def p99(times: list[float]) -> float:
    return quantiles(times, n=100, method="inclusive")[-1]


def time_against(unit: Callable[[], object], measure: Measure, samples: int) -> Timing:
    """The unit is sampled in turn with the measure, so that both meet the same load on the machine."""
    units, times = [], []
    for _ in range(WARM_UP + samples):
        measure.prepare()
        unit()
        units.append(seconds(unit))
        times.append(seconds(measure.run))
        measure.finish()
    return Timing(median(units[WARM_UP:]), median(times[WARM_UP:]), p99(times[WARM_UP:]))
