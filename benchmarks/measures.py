"""What is timed in a campaign: every page and fragment, and the acts that the table waits for."""

import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import cycle

from websockets.sync.client import ClientConnection

from campaigns.acts import fresh_key
from campaigns.models import Campaign
from tests.support.clients import Browser
from tests.support.crawling import crawl

from .timing import Measure
from .worlds import World

ACT, ACT_TAIL, OTHER_ACT, PAGE, ROUND = 3, 10, 6, 5, 10
REDRAW = ACT + 6 * PAGE

Pages = dict[str, tuple[Browser, str]]


def wait_at_every_seat(sockets: list[ClientConnection], words: str) -> str:
    """Returns what the last seat heard."""
    for socket in sockets:
        while words not in (heard := str(socket.recv(10))):
            pass
    return heard


def _card_number(update: str) -> int:
    (number,) = re.findall(r'id="card-(\d+)"', update)
    return int(number)


@contextmanager
def listening(browsers: list[Browser]) -> Iterator[list[ClientConnection]]:
    with ExitStack() as stack:
        yield [stack.enter_context(browser.listen()) for browser in browsers]


def timed(pages: Pages) -> Iterator[Measure]:
    for name, (browser, path) in pages.items():
        yield Measure(name, PAGE, partial(browser.get, path))


def _table_pages(world: World, guide: Browser, player: Browser) -> Pages:
    persona = world.party[0]
    for _ in range(10):
        player.post(persona.url(f"{persona.campaign.game_key}-roll"), test="skill|dodge")
    campaign = Campaign.objects.get(pk=world.guide.campaign_id)
    url = campaign.url
    return {
        "table, player": (player, url("table")),
        "table, guide with 50 NPCs": (guide, f"{url('table')}?compare=skill%7Cdodge&persona={persona.pk}"),
        "catch-up of 10 rolls": (player, f"{url('catch-up')}?after={campaign.revision - 10}"),
        "earlier cards": (player, f"{url('earlier')}?before={campaign.revision // 2}"),
    }


def every_page(world: World, browsers: list[Browser]) -> Iterator[Measure]:
    for who, browser in zip(("guide", "player"), browsers, strict=False):
        for place in list(crawl(browser.html_of, world.guide.campaign.url("table"))):
            yield Measure(f"{place.kind}, {who}", PAGE, partial(browser.get, place.path))


def geoza(world: World, browsers: list[Browser]) -> Iterator[Measure]:
    guide, player, *_ = browsers
    persona, url = world.party[0], world.guide.campaign.url
    yield from timed(_table_pages(world, guide, player))

    purchases = (
        (skill, rank) for skill in cycle(("dodge", "guile", "stealth", "locks")) for rank in range(5, 12)
    )

    def buy() -> None:
        skill, rank = next(purchases)
        player.post(world.draft.url("edit", "skills", "buy"), trait=f"skill|{skill}", to=rank)

    def make_it_new() -> None:
        """So that every purchase makes a sheet that the server has not seen, as real building does."""
        player.post(world.draft.url("edit", "concept", "details"), concept=fresh_key())

    yield Measure("builder, a purchase among 500 skills", PAGE, buy, make_it_new)

    with listening(browsers) as sockets:
        roll_number = 0

        def roll(**options: object) -> str:
            player.start_post(persona.url("geoza-roll"), test="skill|dodge", **options)
            return wait_at_every_seat(sockets, "<article")

        def fail_with_a_point_in_hand() -> None:
            nonlocal roll_number
            guide.post(url("award"), persona_ids=persona.pk, kind="myth", amount=1)
            wait_at_every_seat(sockets, "<article")
            roll_number = _card_number(roll(faces="2 3 4 5"))
            player.answer()

        def spend() -> None:
            player.start_post(url("geoza-spend", roll_number), points=1, already_spent=0)
            wait_at_every_seat(sockets, "raised it")

        def fail_and_spend() -> None:
            fail_with_a_point_in_hand()
            spend()
            player.answer()

        def void() -> None:
            guide.start_post(url("void", roll_number))
            wait_at_every_seat(sockets, "Voided by")

        yield Measure("roll, to six seats", ACT, roll, tail_target=ACT_TAIL, finish=player.answer)
        yield Measure(
            "Myth spend, to six seats", ACT, spend, fail_with_a_point_in_hand, ACT_TAIL, player.answer
        )
        yield Measure("void a roll with a spend", OTHER_ACT, void, fail_and_spend, finish=guide.answer)


def gieden(world: World, browsers: list[Browser]) -> Iterator[Measure]:
    guide, player, *_ = browsers
    url = world.guide.campaign.url
    yield from timed(_table_pages(world, guide, player))

    with listening(browsers) as sockets:
        heard: list[str] = []

        def roll() -> None:
            player.start_post(world.party[0].url("gieden-roll"), test="skill|dodge")
            wait_at_every_seat(sockets, "<article")

        def attack() -> None:
            aim = {"test": "skill|dodge", "target": world.party[1].pk}
            player.start_post(world.party[0].url("gieden-attack"), **aim)
            heard.append(wait_at_every_seat(sockets, "<article"))

        def attack_and_redraw() -> None:
            attack()
            player.answer()
            (after,) = re.findall(r'data-cards-after="(\d+)"', heard[-1])
            for browser in browsers:
                browser.get(f"{url('catch-up')}?after={after}")

        def clear_the_blow() -> None:
            if heard:
                guide.post(url("void", _card_number(heard.pop())))
                wait_at_every_seat(sockets, "<article")

        yield Measure("roll, to six seats", ACT, roll, tail_target=ACT_TAIL, finish=player.answer)
        yield Measure("attack, to six seats", ACT, attack, clear_the_blow, ACT_TAIL, player.answer)
        yield Measure("attack, until six tables have their panes", REDRAW, attack_and_redraw, clear_the_blow)

    # From the fifth round on, all twelve NPCs roll a check as it ends.
    rounds = iter(range(1, 10_000))

    def end_round() -> None:
        guide.post(url("fight-end-round"), shown_round=next(rounds))

    yield Measure("end a round of 20", ROUND, end_round, partial(guide.post, url("gieden-check-all")))
