import re

import pytest

from campaigns.acts import fresh_key
from campaigns.games import GAMES
from games.geoza.models import HeritageTemplate, Skill
from personas.house_rules import set_house_rules
from printing import chronicle
from tests.support.geoza import GeozaTable
from tests.support.gieden import GiedenTable
from tests.support.paper import made, opened, pages_of, publish, text_in
from tests.support.scene import ANAS_SECRETS, GUIDES_SECRETS, Scene

pytestmark = pytest.mark.usefixtures("worker")


@pytest.mark.parametrize(
    ("game", "slug", "pages", "words"),
    [
        ("geoza", "blank", 2, "Dodge (U)"),
        ("geoza", "rules", 1, "Trauma Resistance stops at 10"),
        ("geoza", "screen", 1, "Legendary 18"),
        ("gieden", "blank", 2, "Subterfuge"),
        ("gieden", "rules", 1, "Fury costs its rank + 1"),
        ("gieden", "screen", 1, "First check"),
        ("gieden", "dots", 1, "Magical Talent"),
    ],
)
def test_a_short_document_keeps_to_its_pages_and_its_games_words(db, game, slug, pages, words):
    table = {"geoza": GeozaTable, "gieden": GiedenTable}[game]()
    printed = pages_of(opened(table.guide.get(table.url("document", slug), paper="letter")))
    assert len(printed) == pages
    assert words.replace(" ", "") in printed[0].replace(" ", "")
    assert [other.key for other in GAMES.values() if other.guide in printed[0] and other.key != game] == []


def test_the_reference_has_this_campaigns_house_rules(table):
    set_house_rules(table.guide.seat, fresh_key(), {"difficulty_steps": "Gentle 5, Dire 16"})
    assert (
        "changed here Any whole number is a Difficulty. These have names: Gentle 5, Dire 16"
        in table.ana.read(table.url("printable", "rules"))
    )


def test_a_handout_names_nothing_hidden(table):
    path = table.url("document", "heritage")
    skill = Skill.objects.get(campaign=table.campaign, key="bribery")
    table.guide.do(table.url("item-state", "skills", skill.pk), state="hidden")
    handout = text_in(table.guide.get(path, heritage="merochasan"))
    assert "Streetwise 3 or a hidden skill or Boating 3" in handout
    assert "Bribery" not in handout
    heritage = HeritageTemplate.objects.get(campaign=table.campaign, key="merochasan")
    table.guide.do(table.url("item-state", "heritages", heritage.pk), state="hidden")
    assert table.ana.get(path, heritage="merochasan").status_code == 404


def test_a_players_pdfs_hold_no_secret_and_the_guides_things_are_refused(db):
    scene = Scene()
    publish(scene.campaign, 2, "We sailed.", draft="Zyxxo did it.")
    publish(scene.campaign, 3, "", draft="Zyxxo again.", published=False)
    everything = {"with": ["portrait", "notes", "private", "hidden"]}
    pdfs = [made(scene.ben, slug, **everything) for slug in ("party", "chronicle")]
    text = " ".join(map(text_in, [*pdfs, scene.ben.get(scene.url("document", "blank"))]))
    assert all(words in text for words in ("Ilse", "Old Tom", "We sailed."))
    assert [word for word in GUIDES_SECRETS + ANAS_SECRETS if word in text] == []
    for slug in ("npcs", "screen"):
        assert "Only the Mythguide" in scene.ben.refused(scene.url("document", slug))
        assert scene.ben.get(scene.url("printable", slug)).status_code == 403
    assert scene.ben.get(scene.npc.url("sheet-pdf")).status_code == 404
    assert "Necrotics 2d+4" in text_in(made(scene.guide, "npcs", **everything))
    assert "no such NPC" in scene.guide.refused(scene.url("document", "npcs"), **{"with": ""})


def test_each_sheet_in_the_booklet_begins_a_fresh_leaf(table):
    names = [table.ilse.name, table.bran.name]
    pages = pages_of(opened(made(table.ana, "party", **{"with": ""})))
    fronts = [place for place, page in enumerate(pages) if "+11 or more" in page]
    assert fronts == [2, 4]
    assert all(name in pages[1] and name in pages[place] for name, place in zip(names, fronts, strict=True))


def test_the_chronicles_contents_give_the_page_of_each_session(table):
    cast = table.ilse
    for number, title in enumerate(("The Ford", "The Bell", "The Road"), 1):
        publish(table.campaign, number, f"Tale{number} begins.\n\n" + "We walked on. " * 300, title)
    pdf = opened(made(table.ana, "chronicle"))
    pages = pages_of(pdf)
    listed = [int(page) for page in re.findall(r"The (?:Ford|Bell|Road)[ .]+(\d+)", pages[1])]
    assert listed == [4, 6, 8]
    assert all(f"Tale{number}" in pages[page - 1] for number, page in enumerate(listed, 1))
    assert cast.name in pages[2]
    assert [mark.title for mark in pdf.outline[1] if not isinstance(mark, list)][-1] == "The Road"


def test_a_chronicle_can_be_cut_into_volumes(table, monkeypatch):
    path = table.url("document", "chronicle")
    assert "published none" in table.ana.refused(path)
    for number in (1, 2, 3):
        publish(table.campaign, number, f"Tale{number} ![x](file:///nowhere.png) <img src=x>")
    monkeypatch.setattr(chronicle, "MOST_PAGES", 2)
    assert "Choose fewer sessions" in table.ana.refused(path)
    assert "From session" in table.ana.refused(path, first="two")
    volume = table.ana.get(table.url("printable", "chronicle"), first=2).text
    assert re.findall(r"Tale\d", volume) == ["Tale2", "Tale3"]
    assert "<img" not in volume
