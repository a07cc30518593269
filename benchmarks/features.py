"""Each page and act of both games, at each length of log."""

from functools import partial
from random import Random
from statistics import median

from . import measures, memory_measures, worlds
from .clients import Browser
from .sites import Bench, verdict
from .timing import Measure, Timing, time_against

MOST_QUERIES = 12
GAMES = {
    "Geoza": (worlds.geoza_world, (measures.geoza, memory_measures.pages)),
    "Gieden": (worlds.gieden_world, (measures.gieden,)),
}


def run(bench: Bench) -> None:
    rows: dict[str, list[tuple[Measure, Timing, int]]] = {}
    with bench.server() as server:
        for size in bench.entries:
            for game, (make_world, groups) in GAMES.items():
                world = make_world(size, Random(bench.seed))
                browsers = [Browser(server.port, seat) for seat in (world.guide, *world.players)]
                unit = partial(browsers[2].get, "/empty")
                for measure in (measure for group in groups for measure in group(world, browsers)):
                    if bench.only.lower() in (name := f"{game}: {measure.name}").lower():
                        timing = time_against(
                            unit, measure, bench.samples * (5 if measure.tail_target else 1)
                        )
                        rows.setdefault(name, []).append((measure, timing, Browser.last_queries))

    unit_ms = 1000 * median(timing.unit for row in rows.values() for _, timing, _ in row)
    print(f"E, a signed-in empty view, took {unit_ms:.1f} ms.\n")
    print(f"| Measure | Target | {' | '.join(f'{size:,} entries' for size in bench.entries)} | Queries |")
    print("|---" * (len(bench.entries) + 3) + "|")
    for name, row in rows.items():
        measure, queries = row[0][0], max(queries for *_, queries in row)
        target = f"{measure.target:g} E" + (f", p99 {measure.tail_target:g} E" if measure.tail_target else "")
        cells = " | ".join(_cell(measure, timing) for _, timing, _ in row)
        over = verdict(queries <= MOST_QUERIES or measure.target != measures.PAGE)
        print(f"| {name} | {target} | {cells} | {queries}{over} |")


def _cell(measure: Measure, timing: Timing) -> str:
    ratio, tail = timing.median / timing.unit, timing.p99 / timing.unit
    cell = f"{ratio:.1f}{verdict(ratio <= measure.target)}"
    return f"{cell}; p99 {tail:.1f}{verdict(tail <= measure.tail_target)}" if measure.tail_target else cell
