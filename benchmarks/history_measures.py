"""What is timed of looking back: its home, recaps, journal, searches and statistics."""

from collections.abc import Iterator
from datetime import timedelta
from functools import partial
from urllib.parse import urlencode

from django.utils import timezone

from campaigns import scheduling
from campaigns.acts import fresh_key, writing
from campaigns.cards import Card
from campaigns.models import Audience
from history import recaps
from history.hooks import history_hooks
from history.recap_drafts import first_draft
from journal import notes
from tests.support.clients import Browser
from toolkit.text import digest_of

from .measures import PAGE, timed
from .timing import Measure
from .worlds import World

NOTES = 200


def pages(world: World, browsers: list[Browser]) -> Iterator[Measure]:
    guide, player, *_ = browsers
    persona, url = world.party[0], world.guide.campaign.url
    shown = {
        "drafting a recap": (guide, url("edit-recap", 2)),
        "odds explorer, 30 dice": (player, f"{url('odds')}?pool=30"),
    }
    searches = {
        "no filter": "",
        "a common word": "q=rolled",
        "a rare word": "q=joined",
        "an absent word": "q=xyzzy",
        "common words that never meet": "q=rolled+north+daring",
        "every filter": _every_filter(world, player),
        "filters that never meet": f"persona={persona.pk}&kind=note&result=6",
        "the oldest page": "before=150",
    }
    shown |= {f"log search, {name}": (player, f"{url('log')}?{query}") for name, query in searches.items()}
    yield from timed(shown)
    roll = partial(player.post, persona.url(f"{world.guide.campaign.game_key}-roll"), test="skill|dodge")
    yield Measure("log search, just after a roll", PAGE, partial(player.get, f"{url('log')}?q=dodge"), roll)
    yield Measure("statistics, the party", PAGE, partial(player.get, url("dice")))
    one = f"{url('dice')}?persona={persona.pk}"
    yield Measure("statistics, one persona", PAGE, partial(player.get, one))


def _every_filter(world: World, player: Browser) -> str:
    """Taken from a roll that was made, so that it finds something."""
    campaign = world.guide.campaign
    roll = campaign.entries.filter(kind="test", audience=Audience.TABLE, session__number=1).earliest("number")
    throw = history_hooks(campaign.game).counted_roll(Card(roll))
    assert throw
    filters = {"persona": roll.data["persona"], "skill": roll.data["test"], "result": throw.result}
    query = urlencode({"q": "rolled", "session": 1, "kind": "roll", **filters})
    assert "<article" in (player.html_of(f"{campaign.url('log')}?{query}") or "")
    return query


def remember(world: World) -> None:
    """Give the campaign a recap, a next date and a full journal."""
    guide = world.guide
    with writing():
        draft = first_draft(guide.campaign.sessions.get(number=1))
        recaps.write(guide, fresh_key(), 1, draft, digest_of(""), publish=True)
        scheduling.plan(guide, fresh_key(), timezone.now() + timedelta(days=7), 4)
        for number in range(NOTES):
            notes.add(guide, fresh_key(), notes.Writing(f"Note {number}", draft, "shared"))
