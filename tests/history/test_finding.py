import html
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.acts import fresh_key
from campaigns.games import GAMES
from history import search as log_search
from history.finding.results import EXCERPT, Search
from personas.house_rules import set_house_rules
from tests.support.crawling import MOST_QUERIES
from tests.support.geoza import ROLL_A, GeozaTable
from tests.support.gieden import GiedenTable
from tests.support.journal import take_back, tell, write
from tests.support.paper import publish
from tests.support.people import text_of
from tests.support.scene import add_bystanders
from toolkit.text import digest_of


def found(person, words, **more):
    """By each group's heading: the path and the words of each hit."""
    page = person.get(person.seat.campaign.url("search"), q=words, **more).text
    return {
        heading: [
            (html.unescape(path), text_of(re.sub("</?mark>", "", hit)))
            for path, hit in re.findall(r'(?s)item" href="([^"]+)">(.*?)</a>', group)
        ]
        for heading, group in re.findall(
            r'(?s)<section class="found" aria-label="([^"]+)">(.*?)</section>', page
        )
    }


def said(person, words, heading="Pages", **more):
    return [text for _, text in found(person, words, **more).get(heading, [])]


def fill(person, persona, field, text):
    person.do(persona.url("notes"), field=field, text=text, opened_digest=digest_of(""))


def test_one_word_finds_every_sort_of_thing_and_each_leads_somewhere(table):
    write(table.guide, "The lighthouse", text="Its **lantern** is dark.")
    table.draft(table.ana, "Lantern Jack")
    fill(table.ben, table.bran, "gear", "Rope\nA horn lantern\nBread")
    publish(table.campaign, 1, "We lit the lantern.", "The Ford")
    set_house_rules(table.guide.seat, fresh_key(), {"difficulty_steps": "Lantern 5, Dire 16"})
    table.guide.do(table.url("new-item", "skills"), name="Lantern craft", rolls_on="Aura")
    table.ben.do(table.url("table-note"), text="I drop the lantern")
    groups = found(table.ana, "lant")
    assert list(groups) == ["Personas", "Belongings", "Library", "Pages", "Recaps", "Rules", "The log"]
    assert groups["Pages"][0][1] == "The lighthouse Note Its lantern is dark."
    assert groups["Belongings"] == [(table.bran.url("sheet"), f"A horn lantern Carried by {table.bran}")]
    for hits in groups.values():
        assert "lantern" in hits[0][1].lower()
        assert "lantern" in text_of(table.ana.client.get(hits[0][0])).lower()
    assert found(table.ana, "lant", part="first") | found(table.ana, "lant", part="log") == groups


def test_names_come_before_text_and_the_rest_are_counted(table):
    write(table.guide, "Marsh gate")
    write(table.guide, "Old Meg", aliases="The marsh witch")
    for number in range(6):
        write(
            table.guide, f"Walk {number}", text="Far off. " * 40 + "By the gate to the marsh. " + "On. " * 40
        )
    first, second, third, *_ = said(table.ana, "marsh")
    assert (first, second) == ("Marsh gate Note", "Old Meg Note Also called The marsh witch.")
    assert re.fullmatch(r"Walk 5 Note ….* the marsh\. On.*…", third)
    assert said(table.ana, "gate marsh")[0] == first
    assert (
        f'{table.url("journal")}?search=marsh">All 8<' in table.ana.get(table.url("search"), q="marsh").text
    )


def test_counting_stops_at_a_number_of_pages_that_the_seat_may_read(table, monkeypatch):
    monkeypatch.setattr("history.finding.pages.MOST_COUNTED", 5)
    for number, readers in enumerate(["shared"] * 5 + ["guides"] * 2):
        write(table.guide, f"Walk {number}", readers, "By the marsh")
    assert "All 5+" in table.guide.read(table.url("search"), q="marsh", part="first")
    assert "All 5 " in table.ana.read(table.url("search"), q="marsh", part="first")


def test_words_may_lie_in_different_passages_if_all_are_known(table):
    mill = write(table.guide, "The mill", text="It turns.\n\n> [!secret] A trapdoor\n\n> [!secret] Rat")
    tell(table.guide, mill, "A trapdoor", table.ilse)
    assert said(table.ana, "turns trapdoor")
    assert not said(table.ana, "turns rat")
    assert not said(table.ben, "turns trapdoor")


def test_a_group_with_no_list_of_its_own_has_one_here(table):
    fill(table.ana, table.ilse, "gear", "\n".join(f"Arrow {number}" for number in range(120)))
    assert "only=belongings" in table.ben.get(table.url("search"), q="arrow").text
    assert len(said(table.ben, "arrow", "Belongings", only="belongings")) == 100
    assert "The first 100 of 120" in table.ben.read(table.url("search"), q="arrow", only="belongings")


def test_a_persona_and_its_page_are_one_result_with_a_sheet_for_those_who_may_open_it(table):
    table.guide.do(table.url("new-npc"), name="Ferryman", count=1, ratings="Dodge 2")
    npc = table.campaign.personas.get(is_npc=True)
    table.guide.do(table.url("share-notes"), note=npc.note.pk, new_readers="shared")
    for person, has_sheet in ((table.guide, True), (table.ana, False)):
        assert list(found(person, "ferryman", part="first")) == ["Pages"]
        page = person.get(table.url("search"), q="ferryman").text
        assert (f'"{npc.url("sheet")}"' in page) is has_sheet


@pytest.mark.parametrize("typed", ["bjorn's STRASSE-cafe", "Ｂｊøｒｎ’s straße – café"])
def test_every_group_forgives_what_keyboards_vary(table, typed):
    name = "Bjørn’s Straße—Café"
    write(table.guide, "Inn", text=name)
    table.draft(table.ana, name)
    fill(table.ana, table.ilse, "gear", name)
    publish(table.campaign, 1, name)
    set_house_rules(table.guide.seat, fresh_key(), {"difficulty_steps": f"{name} 5, Dire 16"})
    table.guide.do(table.url("new-item", "skills"), name=name, rolls_on="Aura")
    table.ben.do(table.url("table-note"), text=name)
    assert len(found(table.ana, typed)) == 7
    assert table.ana.get(table.url("search"), q=typed).text.count("<mark>Straße</mark>") >= 7


@pytest.mark.parametrize("game", GAMES)
def test_every_section_of_the_rules_is_found_at_its_anchor(db, game):
    table = {"geoza": GeozaTable, "gieden": GiedenTable}[game]()
    page = table.ana.get(table.url("rules")).text.split("<main")[1].split("</main>")[0]
    sections = re.findall(r'<h2 id="([^"]+)">([^<]+)', page)
    assert len(sections) == page.count("<h2") > 3
    for anchor, title in sections:
        assert found(table.ana, title)["Rules"][0][0] == f"{table.url('rules')}#{anchor}"


def plant_secrets(table):
    """Each has "zyx" in it. These are the ones that the guide can find."""
    guide, ana, url = table.guide, table.ana, table.url
    text = (
        "It turns %% zyxcomment %% by <!-- zyxhtml --> night, for [[zyxhidden|a beggar]].\n\n"
        "> [!secret] zyxuntold turns\n\n> [!secret] zyxtold turns"
    )
    mill = write(guide, "The mill", text=text, facts="Owner: %% zyxfact %%", place="zyxhidden")
    tell(guide, mill, "zyxtold", table.ilse)
    write(guide, "zyxhidden", "guides", "It turns.", aliases="zyxalias")
    write(ana, "zyxprivate", "private", "It turns.")
    ana.do(write(ana, "Gone", text="zyxdeleted turns").url("delete-note"))
    guide.do(url("new-npc"), name="zyxnpc", count=1, ratings="Dodge 2")
    fill(guide, table.campaign.personas.get(is_npc=True), "gear", "zyxdagger")
    fill(ana, table.ilse, "private_notes", "zyxnotes")
    table.draft(ana, "zyxunfinished")
    guide.do(url("new-item", "skills"), name="zyxskill", rolls_on="Aura", hidden="on")
    table.open_session()
    guide.do(url("table-note"), text="You meet [[zyxhidden|a beggar]].")
    recap = "It turns for [[zyxhidden|a beggar]].\n\n> [!secret] zyxrecap"
    guide.do(url("edit-recap", 1), text=recap, opened_digest=digest_of(""), publish="")
    guide.do(url("edit-recap", 1), text="zyxdraft", opened_digest=digest_of(recap))
    roll = table.roll(ana, table.ilse, **ROLL_A, secrecy="private")
    ana.do(table.spend_path(roll), points=1, already_spent=0)
    ana.do(url("geoza-story", roll.number), story="zyxroll")
    return "comment", "html", "untold", "told", "fact", "hidden", "alias", "npc", "dagger", "skill", "roll"


def test_to_a_player_a_secret_of_any_sort_is_as_if_it_were_not_there(table):
    add_bystanders(table)
    guides = plant_secrets(table)
    assert [name for name in guides if not found(table.guide, f"zyx{name}")] == []
    assert found(table.guide, "zyxprivate") == found(table.guide, "zyxdeleted") == {}
    borrowed = f"/as/{table.ben.seat.pk}{table.url('search')}"
    for person, path in ((table.ben, ""), (table.spectator, ""), (table.guide, borrowed)):
        path = path or table.url("search")
        assert person.read(path, q="zyx") == person.read(path, q="xyzzy")
        for part in ("first", "log"):
            assert person.get(path, q="zyx", part=part).text == person.get(path, q="xyzzy", part=part).text
        for words in ("turns", "mill", "beggar", "owner", "e"):
            page = person.get(path, q=words).text
            assert "<mark>" in page
            assert "zyx" not in page.partition("<main")[2]
        assert "All " not in person.read(path, q="turns", part="first")
    assert said(table.guide, "zyxuntold") == ["The mill Note Secret zyxuntold turns"]
    assert said(table.guide, "zyxhtml") == ["The mill Note Comment zyxhtml"]


def test_a_secret_is_found_only_while_it_is_known(table):
    mill = write(table.guide, "The mill", text="It turns.\n\n> [!secret] A door")
    learning = tell(table.guide, mill, "A door", table.ilse)
    assert said(table.ana, "door") == ["The mill Note Secret A door"]
    take_back(table.guide, learning)
    assert found(table.ana, "door") == {}


def test_a_borrowed_seat_keeps_its_links_and_finds_no_private_page(table):
    write(table.ana, "Ferry diary", "private")
    write(table.ana, "Ferry times")
    prefix = f"/as/{table.ana.seat.pk}"
    page = table.guide.get(prefix + table.url("search"), q="ferry", part="first").text
    assert [path.startswith(prefix) for path in re.findall('href="([^"]+)', page)] == [True]
    assert "diary" not in page


def test_an_archived_campaign_can_be_searched(table):
    write(table.guide, "The mill")
    table.guide.do(table.url("archive"))
    assert said(table.ana, "mill") == ["The mill Note"]


def test_what_people_typed_stays_text(table):
    write(table.guide, "<b>Mill</b>", text="&lt; <script x")
    fill(table.ana, table.ilse, "gear", "<b>Mill</b>")
    table.ana.do(table.url("table-note"), text="<b>Mill</b>")
    for words in ("mill", "<b>", "%", "_", "..."):
        assert "<b>" not in table.ana.get(table.url("search"), q=words).text.split("<main")[1]
    assert table.ana.get(table.url("search"), q="x" * 81).status_code == 422


def test_the_queries_do_not_grow_with_what_is_found(table):
    def queries():
        found(table.ana, "mill")
        with CaptureQueriesContext(connection) as made:
            found(table.ana, "mill")
        return len(made)

    counts = []
    for number in range(1, 5):
        write(table.guide, f"Mill {number}", text="> [!secret] A door")
        publish(table.campaign, number, "The mill")
        table.ana.do(table.url("table-note"), text="The mill")
        counts.append(queries())
    assert min(counts) == max(counts) <= MOST_QUERIES


@pytest.mark.parametrize("held", [2, 3, 4])
def test_the_log_is_counted_the_same_whether_or_not_its_rows_are_held(table, monkeypatch, held):
    monkeypatch.setattr(log_search, "MOST_HELD", held)
    for words in ("One bell", "Two bells", "A drum", "Three bells"):
        table.ana.do(table.url("table-note"), text=words)
    page = table.ben.read(table.url("log"), q="bell")
    assert "3 found" in page
    assert re.findall(r"\w+ bells?", page) == ["Three bells", "Two bells", "One bell"]


def test_the_skill_filter_lists_what_the_seat_has_seen_rolled(table):
    table.roll(table.ana, table.ilse, test="skill|dodge", secrecy="private")
    assert "Dodge" in table.ana.read(table.url("log-skills"))
    assert table.ben.read(table.url("log-skills")) == "Any"
    assert '"Dodge" selected' in table.ana.get(table.url("log-skills"), skill="Dodge").text


@settings(max_examples=60)
@given(*[st.text("ab ßﬁé港.", max_size=900)] * 2)
def test_an_excerpt_is_short_and_shows_the_match_wherever_folding_moves_it(before, after):
    excerpt = Search(None, "zoe", 1).excerpt(f"{before} Zoë {after}")
    assert "<mark>Zoë</mark>" in excerpt
    assert len(excerpt.striptags()) <= EXCERPT + 2
