"""A secret of each sort is planted, and a player looks for it everywhere.

The socket is in tests/browser/test_journal.py, and each route by itself in tests/geoza_site/test_access.py.
"""

import re
from io import BytesIO
from zipfile import ZipFile

import pytest

from campaigns.discord.client import path_in
from campaigns.models import Campaign, DiscordPost, Note, Webhook
from tests.history.reading import publish
from tests.support import maps, vaults
from tests.support.crawling import crawl
from tests.support.discord import ADDRESS
from tests.support.geoza import ROLL_A
from tests.support.journal import edit, take_back, tell, write
from tests.support.paper import made, text_in
from tests.support.people import fresh
from tests.support.scene import picture
from tests.support.touring import html_of

pytestmark = pytest.mark.slow

PLANTED = re.compile(r"zyxxo[a-z]+", re.IGNORECASE)
MILL = """It turns for [[Zyxxohidden|a beggar]]. %% zyxxocomment %% <!-- zyxxohtml -->

> [!secret] zyxxountold [[Road]] {picture}

> [!secret] zyxxoanas

> [!secret] zyxxotakenback

> [!secret] Everyone hears of [[Zyxxohidden|the beggar]] %% zyxxoinside %%"""


@pytest.fixture
def mill(table):
    guide, ana, url = table.guide, table.ana, table.url
    table.seat_party()
    Webhook.objects.create(
        campaign=table.campaign, path=path_in(ADDRESS), posts_rolls=True, posts_recaps=True
    )
    Campaign.objects.filter(pk=table.campaign.pk).update(posts_to_discord=True)
    table.open_session()
    road = write(guide, "Road", text="A slip: zyxxoslip. To the [[Mill]].", kind="place")
    edit(guide, road, text="To the [[Mill]].")
    write(
        guide,
        "Zyxxohidden",
        "guides",
        "[[Mill]]",
        aliases="zyxxoalias",
        tags="zyxxotag",
        new_kind="zyxxokind",
    )
    write(ana, "Zyxxoprivate", "private", "[[Mill]]", place="Mill")
    guide.do(write(guide, "Zyxxodeleted", text="[[Mill]]").url("delete-note"))
    guide.do(url("new-npc"), name="Zyxxonpc", count=1)
    imported = vaults.imported(
        guide, {"Zyxxofolder/Ford.md": "---\ngm_notes: zyxxokey\n---\nBy the [[Mill]]"}
    )
    guide.do(url("share-notes"), note=imported["Zyxxofolder/Ford"].pk, new_readers="shared")

    mill = write(guide, "Zyxxoformer", "guides", "zyxxodraft", kind="place")
    text = MILL.format(picture=guide.do(url("add-picture"), upload=picture()).text)
    edit(guide, mill, title="Mill", text=text, facts="Age: 9 %% zyxxofact %%", place="Zyxxohidden")
    guide.do(mill.url("reveal-note"))
    tell(guide, mill, "zyxxoanas", table.ilse)
    take_back(guide, tell(guide, mill, "zyxxotakenback"))
    tell(guide, mill, "Everyone")
    edit(ana, road, text="To the [[Mill]]. %% zyxxoplayers %%")
    maps.give_map(guide, mill)
    for name in ("Zyxxohidden", "Road"):
        maps.put_pin(guide, mill, name)

    roll = table.roll(ana, table.ilse, **ROLL_A)
    ana.do(table.spend_path(roll), points=1, already_spent=0)
    guide.do(url("geoza-story", roll.number), story="[[Zyxxohidden|A beggar]] trips him at the Mill")
    table.end_session()
    publish(table, "At the Mill, [[Zyxxohidden|a beggar]] spoke. %% zyxxorecap %%")
    return fresh(mill)


def all_that_is_read_by(person, table, mill):
    url = table.url
    paths = [place.path for place in crawl(lambda path: html_of(person, path), url("campaign-home"))]
    paths += [url("missed", 1), url("recap-markdown", 1), url("log-csv"), f"{url('catch-up')}?after=1"]
    for note in Note.objects.all():
        names = (
            "journal-note",
            "edit-note",
            "note-history",
            "note-mentions",
            "note-print",
            "map",
            "map-pins",
        )
        paths += map(note.url, names)
    for words in ("zyx", "mill", "beggar", "o"):
        paths += [f"{url('search')}?q={words}", f"{url('note-names')}?title={words}"]
        paths += [f"{url('journal')}?search={words}", f"{url('log')}?q={words}"]
    yield from (b"".join(person.client.get(path)).decode() for path in paths)
    for path in (url("export-notes"), f"/account/downloads/{person.seat.pk}/"):
        with ZipFile(BytesIO(b"".join(person.get(path)))) as archive:
            yield from (f"{name} {archive.read(name)}" for name in archive.namelist())
    yield text_in(person.get(mill.url("note-pdf")))
    yield text_in(made(person, "chronicle"))


def planted_in(texts):
    return {word.lower().removeprefix("zyxxo") for text in texts for word in PLANTED.findall(text)}


def test_each_seat_finds_its_own_secrets_and_no_others(table, mill, worker):
    found = {
        name: planted_in(all_that_is_read_by(getattr(table, name), table, mill))
        for name in ("ben", "ana", "guide")
    }
    assert found["ben"] == set()
    assert found["ana"] == {"anas", "private", "players"}
    assert found["guide"] == {
        *("hidden", "alias", "tag", "kind", "deleted", "npc", "folder", "key", "former", "draft", "slip"),
        *("comment", "html", "untold", "anas", "takenback", "inside", "fact", "players", "recap"),
    }


def test_what_the_guide_hands_out_or_posts_holds_none(table, mill, worker):
    posts = [str(post) for post in DiscordPost.objects.values()]
    printed = [text_in(table.guide.get(mill.url("note-pdf"))), text_in(made(table.guide, "chronicle"))]
    assert all("beggar" in text for text in (*printed, *posts[-2:]))
    assert planted_in(posts + printed) == set()


def test_a_map_goes_into_its_pages_handout_and_export(table, mill):
    assert table.ben.get(mill.url("note-print")).text.count("data:image/jpeg") == 1
    assert {name for name in vaults.exported(table.ben) if name.endswith(".jpg")} == {"Places/Mill (map).jpg"}
