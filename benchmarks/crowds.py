"""Many tables at once: 300 on one process, and the most rolls that one and two workers can take."""

import asyncio
import gc
import resource
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from random import Random
from statistics import median

import psutil
from django.conf import settings
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed

from campaigns.acts import fresh_key, writing
from campaigns.models import Seat
from games.geoza import demo_party
from personas import lifecycle
from personas.models import Persona
from tests.support.clients import Browser

from .sites import Bench, verdict
from .timing import p99, seconds
from .worlds import seat_six

TABLES, EVERY_SECONDS, ROLLS_EACH = 300, 10, 3
TARGET_P99, TARGET_MB = 20, 300
BUSY_TABLES, BUSY_SECONDS = 12, 8


@dataclass(frozen=True)
class Table:
    seats: list[Seat]
    roll_path: str

    def roll(self, browser: Browser) -> None:
        browser.post(self.roll_path, test="skill|dodge")


def _tables(count: int) -> list[Table]:
    tables, build = [], ""
    with writing():
        for _ in range(count):
            guide, players = seat_six("geoza")
            if not build:
                build = Persona.objects.get(pk=demo_party.build(players[0], demo_party.PARTY[0])).build_json
            persona = guide.campaign.personas.create(seat=players[0], name="Ilse", build_json=build)
            lifecycle.finish(players[0], fresh_key(), persona.pk)
            tables.append(Table([*players, guide], persona.url("geoza-roll")))
    return tables


def run_tables(bench: Bench) -> None:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 10_000), most_files))
    tables = _tables(TABLES)
    with bench.server() as server:
        browsers = [[Browser(server.port, seat) for seat in table.seats] for table in tables]
        for table, six in zip(tables, browsers, strict=True):
            six[0].get(table.seats[0].campaign.url("table"))
        unit = median(seconds(partial(browsers[0][1].get, "/empty")) for _ in range(bench.samples))
        process = psutil.Process(server.running.pid)
        times, lost, megabytes, busy = asyncio.run(_evening(tables, browsers, Random(bench.seed), process))
    tail = p99(times) / unit
    print(
        f"{TABLES} tables of 6 seats, each table rolling every {EVERY_SECONDS} s, on one process:"
        f" {lost} of {6 * len(times)} cards lost{verdict(not lost)}; median {median(times) / unit:.1f} E,"
        f" p99 {tail:.1f} E (target {TARGET_P99} E{verdict(tail <= TARGET_P99)});"
        f" {megabytes:.0f} MB (target {TARGET_MB} MB{verdict(megabytes <= TARGET_MB)});"
        f" {busy:.0f}% of a core."
    )


async def _evening(
    tables: list[Table], browsers: list[list[Browser]], random: Random, server: psutil.Process
) -> tuple[list[float], int, float, float]:
    times: list[float] = []
    lost = 0

    async def beat(socket: ClientConnection) -> None:
        await asyncio.sleep(random.uniform(0, EVERY_SECONDS))
        while True:
            await socket.send("?")
            await asyncio.sleep(EVERY_SECONDS)

    async def hears_a_card(socket: ClientConnection) -> bool:
        try:
            async with asyncio.timeout(EVERY_SECONDS):
                while "<article" not in str(await socket.recv()):
                    pass
        except (TimeoutError, ConnectionClosed):
            return False
        return True

    async def play(table: Table, browser: Browser, sockets: list[ClientConnection]) -> None:
        nonlocal lost
        await asyncio.sleep(random.uniform(0, EVERY_SECONDS))
        for _ in range(ROLLS_EACH):
            start = time.perf_counter()
            _, *heard = await asyncio.gather(
                asyncio.to_thread(table.roll, browser), *map(hears_a_card, sockets)
            )
            times.append(time.perf_counter() - start)
            lost += heard.count(False)
            await asyncio.sleep(EVERY_SECONDS - times[-1])

    sockets = [
        [
            await connect(
                each.socket_url, additional_headers={"Cookie": each.cookie}, proxy=None, ping_interval=None
            )
            for each in six
        ]
        for six in browsers
    ]
    beats = [asyncio.create_task(beat(socket)) for six in sockets for socket in six]
    # A pause to sweep this process's 1,800 sockets would be charged to the server.
    gc.disable()
    server.cpu_percent()
    await asyncio.gather(*map(play, tables, (six[0] for six in browsers), sockets))
    busy, megabytes = server.cpu_percent(), server.memory_info().rss / 10**6
    gc.enable()
    for task in beats:
        task.cancel()
    await asyncio.gather(*(socket.close() for six in sockets for socket in six))
    return times, lost, megabytes, busy


def run_workers(bench: Bench) -> None:
    if not settings.REDIS_URL:
        print("Two workers need PostgreSQL and Redis: .ci/with-services make bench ARGS=workers")
        return
    tables, rates = _tables(BUSY_TABLES), []
    for workers in ("1", "2"):
        with bench.server("--workers", workers) as server, ThreadPoolExecutor(BUSY_TABLES) as threads:
            time.sleep(3)  # Until every worker has started.
            browsers = [Browser(server.port, table.seats[0]) for table in tables]
            psutil.cpu_percent()
            rolls = sum(threads.map(_roll_flat_out, tables, browsers))
            rates.append((rolls / BUSY_SECONDS, psutil.cpu_percent()))
    (one, one_busy), (two, two_busy) = rates
    print(
        f"{BUSY_TABLES} tables rolling flat out: two workers took {two / one:.1f}x the rolls of one"
        f" ({two:.0f} and {one:.0f} a second), with the machine's {psutil.cpu_count()} cores"
        f" {two_busy:.0f}% and {one_busy:.0f}% busy."
    )


def _roll_flat_out(table: Table, browser: Browser) -> int:
    rolls, end = 0, time.monotonic() + BUSY_SECONDS
    while time.monotonic() < end:
        table.roll(browser)
        rolls += 1
    return rolls
