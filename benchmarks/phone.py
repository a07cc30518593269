"""What a phone feels: the weight of a first visit, and the time from a tap to its painted card."""

import shutil
from random import Random
from statistics import median
from typing import Any

from playwright.sync_api import Page, sync_playwright

from tests.support.clients import Browser

from .sites import Bench, verdict
from .worlds import geoza_world

TARGET_KB, TARGET_MS = 150, 100
SLOWDOWN, LONG_SITTING = 4, 2000

# Resolves in the task after the frame that first holds the new card.
_TAP_TO_PAINT = """() => new Promise((done) => {
  const start = performance.now();
  new MutationObserver((_, observer) => {
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
  }).observe(document.getElementById("log"), { childList: true });
  document.querySelector('[aria-label="Roll Dodge"]').click();
})"""


def run(bench: Bench) -> None:
    with bench.server() as server:
        world = geoza_world(bench.entries[0], Random(bench.seed))
        player = Browser(server.port, world.players[0])
        table, roll = world.guide.campaign.url("table"), world.party[0].url("geoza-roll")
        with sync_playwright() as playwright:
            chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            context = chromium.new_context(viewport={"width": 360, "height": 720})
            pairs = (cookie.split("=") for cookie in player.cookie.split("; "))
            context.add_cookies([{"name": name, "value": value, "url": server.url} for name, value in pairs])
            page = context.new_page()
            devtools, sizes, origins = context.new_cdp_session(page), [], set()

            def weigh(event: dict[str, Any]) -> None:
                sizes.append(event["encodedDataLength"])

            devtools.send("Network.enable")
            devtools.on("Network.loadingFinished", weigh)
            page.on("request", lambda request: origins.add(request.url.split("/")[2]))
            page.goto(server.url + table, wait_until="networkidle")
            weight = sum(sizes) / 1000
            print(
                f"A first visit to the table took {weight:.0f} kB in {len(sizes)} requests,"
                f" from {len(origins)} origin"
                f" (target {TARGET_KB} kB{verdict(weight <= TARGET_KB and len(origins) == 1)})."
            )

            for cards, when in ((0, "on a fresh page"), (LONG_SITTING, f"after {LONG_SITTING:,} cards")):
                for _ in range(cards):
                    player.post(roll, test="skill|dodge")
                    page.evaluate("0")
                devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
                took = _tap_to_paint(page, bench.samples // 2)
                devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
                print(
                    f"Tap to painted card, with the CPU slowed {SLOWDOWN}x, {when}: {took:.0f} ms"
                    f" (target {TARGET_MS} ms{verdict(took <= TARGET_MS)})."
                )


def _tap_to_paint(page: Page, samples: int) -> float:
    times = []
    for _ in range(samples):
        page.wait_for_timeout(400)
        times.append(float(page.evaluate(_TAP_TO_PAINT)))
    return median(times)
