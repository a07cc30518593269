"""What is timed in a Geoza campaign."""

import re
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from itertools import cycle

from websockets.sync.client import ClientConnection

from .clients import Browser
from .timing import Measure
from .worlds import World

ACT, PAGE = 3, 5


def wait_at_every_seat(sockets: list[ClientConnection], words: str) -> str:
    """Returns what the last seat heard."""
    for socket in sockets:
        while words not in (heard := str(socket.recv(10))):
            pass
    return heard


def acts(world: World, browsers: list[Browser]) -> Iterator[Measure]:
    """From the request leaving one seat until its card has reached all six."""
    guide, player, *_ = browsers
    persona, url = world.party[0], world.guide.campaign.url
    roll_number = 0
    with ExitStack() as stack:
        sockets = [stack.enter_context(browser.listen()) for browser in browsers]

        def roll(**options: object) -> str:
            player.post(persona.url("geoza-roll"), test="skill|dodge", **options)
            return wait_at_every_seat(sockets, "<article")

        def fail_with_a_point_in_hand() -> None:
            nonlocal roll_number
            guide.post(url("award"), persona_ids=persona.pk, kind="myth", amount=1)
            wait_at_every_seat(sockets, "<article")
            (roll_number,) = map(int, re.findall(r'id="card-(\d+)"', roll(faces="2 3 4 5")))

        def spend() -> None:
            player.post(url("geoza-spend", roll_number), points=1, already_spent=0)
            wait_at_every_seat(sockets, "raised it")

        yield Measure("Roll, to six seats", ACT, roll)
        yield Measure("Myth spend, to six seats", ACT, spend, fail_with_a_point_in_hand)


def pages(world: World, browsers: list[Browser]) -> Iterator[Measure]:
    guide, player, *_ = browsers
    campaign, persona, draft = world.guide.campaign, world.party[0], world.draft
    campaign.refresh_from_db()
    url = campaign.url
    shown = {
        "Table, player": (player, url("table")),
        "Table, Mythguide with 50 NPCs": (
            guide,
            f"{url('table')}?compare=skill%7Cdodge&persona={persona.pk}",
        ),
        "Catch-up of 10 entries": (player, f"{url('catch-up')}?after={campaign.revision - 10}"),
        "Roll options with odds": (player, f"{persona.url('geoza-roll')}?test=skill%7Cdodge"),
        "Opposed test dialog": (guide, url("oppose")),
        "End session dialog": (guide, url("end-session")),
        "Sheet": (player, persona.url("sheet")),
        "History": (player, persona.url("history")),
        "Advancement": (player, persona.url("advancement")),
        "Builder, skills step": (player, draft.url("step", "skills")),
        "Personas": (guide, url("personas")),
        "Library of 500 skills": (guide, url("shelf", "skills")),
        "Sessions": (player, url("sessions")),
        "A session's log": (player, url("session-log", 1)),
    }
    for name, (browser, path) in shown.items():
        yield Measure(name, PAGE, partial(browser.get, path))

    # Every purchase makes a sheet that the server has not seen, as real building does.
    purchases = (
        (skill, rank) for skill in cycle(("dodge", "guile", "stealth", "locks")) for rank in range(5, 12)
    )

    def buy() -> None:
        skill, rank = next(purchases)
        player.post(draft.url("edit", "skills", "buy"), trait=f"skill|{skill}", to=rank)

    yield Measure("Builder, a purchase", PAGE, buy)
