"""What is timed of a campaign's memory: its home, recaps, journal, searches and statistics."""

from collections.abc import Iterator
from datetime import timedelta
from functools import partial

from django.utils import timezone

from campaigns import journal, scheduling
from campaigns.acts import fresh_key, writing
from campaigns.digests import digest_of
from rolls.memory import recaps
from rolls.memory.drafting import first_draft

from .clients import Browser
from .timing import Measure
from .worlds import World

PAGE, STATISTICS = 5, 20
NOTES = 200


def pages(world: World, browsers: list[Browser]) -> Iterator[Measure]:
    guide, player, *_ = browsers
    campaign, persona = world.guide.campaign, world.party[0]
    url, note_id = campaign.url, _remember(world)
    shown = {
        "Campaign home": (guide, url("campaign-home")),
        "A recap": (player, url("recap", 1)),
        "Drafting a recap": (guide, url("edit-recap", 2)),
        f"Journal of {NOTES} notes": (player, url("journal")),
        "Journal search": (player, f"{url('journal')}?search=xyzzy"),
        "A note": (player, url("journal-note", note_id)),
        "Odds explorer, 30 dice": (player, f"{url('odds')}?pool=30"),
    }
    searches = {
        "no filter": "",
        "a common word": "q=rolled",
        "a rare word": "q=joined",
        "an absent word": "q=xyzzy",
        "common words that never meet": "q=rolled+north+daring",
        "every filter": f"q=success&session=1&persona={persona.pk}&skill=Dodge&result=6&kind=roll",
        "filters that never meet": f"persona={persona.pk}&kind=note&result=6",
        "the oldest page": "before=150",
    }
    shown |= {f"Log search, {name}": (player, f"{url('log')}?{query}") for name, query in searches.items()}
    for name, (browser, path) in shown.items():
        yield Measure(name, PAGE, partial(browser.get, path))
    roll = partial(player.post, persona.url("geoza-roll"), test="skill|dodge")
    yield Measure("Log search, just after a roll", PAGE, partial(player.get, f"{url('log')}?q=dodge"), roll)
    yield Measure("Statistics, the party", STATISTICS, partial(player.get, url("dice")))
    one = f"{url('dice')}?persona={persona.pk}"
    yield Measure("Statistics, one persona", STATISTICS, partial(player.get, one))


def _remember(world: World) -> int:
    """Returns the id of a note."""
    guide = world.guide
    with writing():
        draft = first_draft(guide.campaign.sessions.get(number=1))
        recaps.write(guide, fresh_key(), 1, draft, digest_of(""), publish=True)
        scheduling.plan(guide, fresh_key(), timezone.now() + timedelta(days=7), 4)
        for number in range(NOTES):
            receipt = journal.add(guide, fresh_key(), journal.Writing(f"Note {number}", draft, "shared"))
    return int(receipt.entry.data["note"])
