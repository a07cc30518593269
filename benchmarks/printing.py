"""PDFs: a warm sheet, an unchanged one, a long chronicle, and rolls while PDFs are being drawn."""

import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from itertools import count
from random import Random
from statistics import median

from django.conf import settings
from django.db import connection

from campaigns.models import PrintJob
from tests.support.clients import Browser
from tests.support.servers import celery_worker
from toolkit.jobs import LONG_LIMIT_SECONDS

from . import typesetting
from .sites import Bench, verdict
from .timing import Measure, p99, seconds, time_against
from .worlds import EVENING, World, geoza_world, gieden_world

UNCHANGED, SLOWER_ROLLS = 5, 2
ROUNDS, ROLLS_A_ROUND = 3, 150

_edits = count()


def run(bench: Bench) -> None:
    random = Random(bench.seed)
    worlds = {"Geoza": geoza_world(2 * EVENING, random), "Gieden": gieden_world(2 * EVENING, random)}
    typesetting.write_recaps(worlds["Geoza"].guide.campaign, random)
    environment = bench.environment | {"GEOZA_URL": typesetting.SITE}
    with ExitStack() as stack:
        server = stack.enter_context(replace(bench, environment=environment).server())
        if settings.REDIS_URL:
            stack.enter_context(celery_worker(environment, bench.folder / "worker.log", concurrency=2))
        print("| Measure | Target | Result |\n|---|---|---|")
        for game, world in worlds.items():
            _sheets(game, world, Browser(server.port, world.players[0]), bench.samples)
        _rolls(worlds["Geoza"], server.port)
    typesetting.chronicles(worlds["Geoza"].guide)


def _change_sheet(world: World) -> None:
    world.guide.campaign.personas.filter(pk=world.party[0].pk).update(gear=f"{next(_edits)} arrows")


def _sheets(game: str, world: World, browser: Browser, samples: int) -> None:
    sheet = partial(browser.get, world.party[0].url("sheet-pdf"))
    few = max(samples // 4, 2)

    def changed_sheet() -> None:
        # The server may have dropped the connection while the yardstick ran.
        browser.connection.close()
        sheet()

    changed = Measure("", 1, changed_sheet, partial(_change_sheet, world))
    warm = time_against(typesetting.two_plain_pages, changed, few)
    for how, (ours, plain) in {
        "over HTTP": (warm.median, warm.unit),
        "processor time": typesetting.sheet_against_plain_pages(world.party[0], few),
    }.items():
        print(
            f"| {game}: a warm sheet, {how} | 1x two plain pages of tables |"
            f" {ours / plain:.2f}x ({1000 * ours:.0f} and {1000 * plain:.0f} ms){verdict(ours <= plain)} |"
        )
    changed_sheet()
    again = time_against(partial(browser.get, "/empty"), Measure("", UNCHANGED, sheet), samples)
    ratio = again.median / again.unit
    print(
        f"| {game}: an unchanged sheet | {UNCHANGED} E |"
        f" {ratio:.1f} E ({1000 * again.median:.1f} ms){verdict(ratio <= UNCHANGED)} |",
        flush=True,
    )


def _rolls(world: World, port: int) -> None:
    """Quiet and busy spells take turns, so that both meet the same load on the machine."""
    roller, path = Browser(port, world.players[1]), world.party[1].url("geoza-roll")

    def spell() -> Iterator[float]:
        roller.connection.close()
        for _ in range(ROLLS_A_ROUND):
            time.sleep(0.01)
            yield seconds(partial(roller.post, path, test="skill|dodge"))

    quiet: list[float] = []
    busy: list[float] = []
    for round_ in range(ROUNDS):
        quiet += spell()
        with _printing(world, Browser(port, world.players[0]), first_session=70 + round_):
            busy += spell()
    ratio = p99(busy) / p99(quiet)
    print(
        f"| Roll p99 while sheets and a chronicle are drawn | {SLOWER_ROLLS}x its usual |"
        f" {ratio:.1f}x ({1000 * p99(busy):.0f} and {1000 * p99(quiet):.0f} ms;"
        f" medians {1000 * median(busy):.0f} and {1000 * median(quiet):.0f})"
        f"{verdict(ratio <= SLOWER_ROLLS)} |",
        flush=True,
    )


@contextmanager
def _printing(world: World, browser: Browser, first_session: int) -> Iterator[None]:
    enough = threading.Event()

    def sheet_after_sheet() -> None:
        while not enough.is_set():
            _change_sheet(world)
            browser.connection.close()
            browser.get(world.party[0].url("sheet-pdf"))
        connection.close()

    browser.post(world.guide.campaign.url("document", "chronicle"), first=first_session)
    _wait_while("waiting")
    with ThreadPoolExecutor(1) as thread:
        sheets = thread.submit(sheet_after_sheet)
        try:
            yield
        finally:
            enough.set()
        sheets.result()
    _wait_while("running")


def _wait_while(state: str) -> None:
    deadline = time.monotonic() + LONG_LIMIT_SECONDS
    while PrintJob.objects.filter(state=state).exists():
        if time.monotonic() > deadline:
            raise RuntimeError(f"The chronicle is still {state}.")
        time.sleep(0.1)
