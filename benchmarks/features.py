"""Each page and act of both games, at each length of log."""

from dataclasses import dataclass
from functools import partial
from random import Random
from statistics import median

from tests.support.clients import Browser
from tests.support.crawling import MOST_QUERIES

from . import history_measures, measures, worlds
from .sites import Bench, verdict
from .timing import Measure, Timing, time_against

SLOWEST_SHOWN = 10
GAMES = {"Geoza": (worlds.geoza_world, measures.geoza), "Gieden": (worlds.gieden_world, measures.gieden)}


@dataclass(frozen=True)
class Result:
    measure: Measure
    timing: Timing
    queries: int

    @property
    def ratio(self) -> float:
        return self.timing.median / self.timing.unit


Rows = dict[str, list[Result]]
"""By name, with a result for each length of log."""


def run(bench: Bench) -> None:
    chosen: Rows = {}
    crawled: Rows = {}
    with bench.server() as server:
        for size in bench.entries:
            for game, (make_world, acts) in GAMES.items():
                world = make_world(size, Random(bench.seed))
                history_measures.remember(world)
                browsers = [Browser(server.port, seat) for seat in (world.guide, *world.players)]
                unit = partial(browsers[2].get, "/empty")
                for rows, group, samples in (
                    (crawled, measures.every_page, max(bench.samples // 4, 2)),
                    (chosen, history_measures.pages, bench.samples),
                    (chosen, acts, bench.samples),
                ):
                    for measure in group(world, browsers):
                        if bench.only.lower() in (name := f"{game}: {measure.name}").lower():
                            timing = time_against(unit, measure, samples * (5 if measure.tail_target else 1))
                            rows.setdefault(name, []).append(Result(measure, timing, Browser.last_queries))

    units = [result.timing.unit for row in (chosen | crawled).values() for result in row]
    print(f"E, a signed-in empty view, took {1000 * median(units):.1f} ms.\n")
    print_table(chosen, bench.entries)
    if crawled:
        _print_crawled(crawled, bench.entries)


def _print_crawled(rows: Rows, sizes: list[int]) -> None:
    worst = {name: max(result.ratio for result in row) for name, row in rows.items()}
    queries = {name: max(result.queries for result in row) for name, row in rows.items()}
    print(
        f"\nLinks and buttons led to {len(rows)} pages and dialogs, with a median of"
        f" {median(worst.values()):.1f} E and at most {max(queries.values())} queries."
        " The slowest, and any that missed:\n"
    )
    shown = {
        name: rows[name]
        for place, name in enumerate(sorted(worst, key=worst.__getitem__, reverse=True))
        if place < SLOWEST_SHOWN or worst[name] > measures.PAGE or queries[name] > MOST_QUERIES
    }
    print_table(shown, sizes)


def print_table(rows: Rows, sizes: list[int]) -> None:
    print(f"| Measure | Target | {' | '.join(f'{size:,} entries' for size in sizes)} | Queries |")
    print("|---" * (len(sizes) + 3) + "|")
    for name, row in rows.items():
        measure, queries = row[0].measure, max(result.queries for result in row)
        target = f"{measure.target:g} E" + (f", p99 {measure.tail_target:g} E" if measure.tail_target else "")
        over = verdict(queries <= MOST_QUERIES or measure.target != measures.PAGE)
        # Only the last request's are counted.
        counted = "" if measure.target == measures.REDRAW else f"{queries}{over}"
        print(f"| {name} | {target} | {' | '.join(map(_cell, row))} | {counted} |")


def _cell(result: Result) -> str:
    measure, tail = result.measure, result.timing.p99 / result.timing.unit
    cell = (
        f"{1000 * result.timing.median:.0f} ms, {result.ratio:.1f} E{verdict(result.ratio <= measure.target)}"
    )
    return f"{cell}; p99 {tail:.1f}{verdict(tail <= measure.tail_target)}" if measure.tail_target else cell
