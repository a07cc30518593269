"""What shared code expects of every game. A new game adds one line to GAME_TABLES."""

from io import BytesIO

import pytest
from pypdf import PdfReader

from campaigns.cards import whole_card
from campaigns.games import GAMES
from personas.differences import difference_for
from personas.hooks import persona_hooks
from rolls.hooks import table_hooks
from tests.support.geoza import GeozaTable
from tests.support.gieden import GiedenTable
from tests.support.people import fresh

# Each game's table, and a choice for its advancement page. Every `playing` persona can dodge with 3 dice.
GAME_TABLES = {"geoza": (GeozaTable, "skill|dodge"), "gieden": (GiedenTable, "skill|dodge")}
DODGE = "skill|dodge"


@pytest.fixture(params=GAMES)
def table(request, db):
    return GAME_TABLES[request.param][0]()


@pytest.fixture
def hero(table):
    return table.playing(table.ana, "Hero")


def dodge(table, hero, **data):
    return table.roll(table.ana, hero, test=DODGE, **data)


def test_pages_draw_in_the_games_own_words(table, hero):
    game, draft = table.campaign.game, table.begin(table.ana, "Blank")
    hooks = persona_hooks(game)
    paths = [draft.url("step", step) for step in (*hooks.steps, "notes", "review")]
    paths += [hero.url(name) for name in ("sheet", "advancement", "history", "sheet-print")]
    paths += [draft.url(name) for name in ("sheet", "sheet-print")]
    paths += [table.url(name) for name in ("table", "rules", "personas")]
    paths += [table.url("shelf", shelf.slug) for shelf in hooks.shelves]
    guides = [table.url(name) for name in ("house-rules", "new-npc", "fight-start", "call", "award")]
    guides += [table.url("new-item", shelf.slug) for shelf in hooks.shelves]
    text = " ".join([*map(table.ana.read, paths), *map(table.guide.read, paths + guides)])
    assert game.guide in text
    for other in GAMES.values():
        if other != game:
            assert other.guide not in text
            assert f" {other.persona} " not in text


def test_a_blank_sheet_cannot_play(table):
    draft = table.begin(table.ana, "Blank")
    assert table.ana.refused(draft.url("finish")) == " ".join(draft.sheet.missing) != ""


def test_a_build_survives_storage_and_matches_its_library(table, hero):
    assert hero.build.model_dump_json() == hero.build_json
    assert persona_hooks(table.campaign.game).tidied(hero.build) == hero.build
    assert difference_for(hero) is None


def test_a_library_edit_waits_to_be_accepted(table, hero):
    shelf = next(shelf for shelf in persona_hooks(table.campaign.game).shelves if shelf.slug == "skills")
    contents = shelf.contents(table.campaign)
    form = shelf.form(shelf=shelf, campaign=table.campaign, key="dodge")
    values = {name: value for name, value in form.initial.items() if value} | {"name": "Evade"}
    table.guide.post(table.url("item", "skills", contents.rows["dodge"].pk), **values)
    assert "Evade" not in str(fresh(hero).sheet.facts)
    assert "Evade" in str(difference_for(fresh(hero)).changes)


def test_an_advance_is_paid_in_xp_and_settled_by_a_roll(table, hero):
    table.award(hero, "xp", 30)
    table.ana.do(hero.url("advancement"), trait=GAME_TABLES[table.campaign.game_key][1])
    assert fresh(hero).points["xp"] == 30 - fresh(hero).build.advances[0].price < 30
    dodge(table, hero)
    assert "Nothing to undo" in table.ana.refused(hero.url("advancement"), undo=1)


def test_the_pdf_holds_the_sheet(table, hero, worker):
    page, _back = PdfReader(BytesIO(table.ana.get(hero.url("sheet-pdf")).content)).pages
    assert all(word in page.extract_text() for word in ("Hero", "Dodge"))


def test_every_choice_has_a_prospect_and_a_dialog(table, hero):
    hooks = table_hooks(table.campaign.game)
    for choice in hooks.choices(hero):
        preview = hooks.preview(hero, table.ana.seat, choice, 6)
        assert 0 <= preview.chance <= 1
        assert (
            table.ana.get(hero.url(f"{table.campaign.game_key}-roll"), test=choice, difficulty=6).status_code
            == 200
        )


def test_a_roll_is_corrected_rolled_again_and_voided(table, hero):
    roll, verdict = dodge(table, hero, faces="2 3 5", difficulty=10), table_hooks(table.campaign.game).result
    assert not verdict(whole_card(roll)).succeeded
    table.guide.do(table.url("correct", roll.number), difficulty=4)
    assert verdict(whole_card(roll)).succeeded
    table.ana.do(table.url("roll-again", roll.number))
    assert (table.newest("test").data["choice"], table.newest("test").data["difficulty"]) == (DODGE, 4)
    table.guide.do(table.url("void", roll.number))
    assert "Voided by Marta" in table.ben.read(table.url("table"))


def test_a_called_test_and_a_free_pool(table, hero):
    table.guide.do(table.url("call"), persona_ids=[hero.pk], choice=DODGE, difficulty=5, results=0)
    call = table.newest("call")
    assert 'name="call"' in table.ana.client.get(table.url("answer", call.number, hero.pk), follow=True).text
    table.ana.do(table.url("answer", call.number, hero.pk))
    assert table.newest("test").amends == call
    table.ben.do(table.url("pool"), pool=4, difficulty=5)
    assert len(table.newest("test").data["dice"]) == 4
    assert "Hero · Dodge" in table.ben.read(table.url("table"))


def test_a_private_roll_stays_private(table, hero):
    dodge(table, hero, secrecy="private")
    seen = [
        "Hero · Dodge" in person.read(table.url("table")) for person in (table.ana, table.guide, table.ben)
    ]
    assert seen == [True, True, False]


def test_an_npc_needs_only_a_name_and_can_be_edited(table):
    table.guide.do(table.url("new-npc"), name="Thug", count=1)
    npc = table.campaign.personas.get()
    table.guide.do(npc.url("npc"), ratings="Dodge 5")
    assert "Dodge" in table.guide.read(table.url("table"), persona=npc.pk)
    assert "Thug" in table.guide.read(npc.url("npc")) + table.guide.read(npc.url("sheet"))
    assert not fresh(npc).sheet.problems


def test_another_games_routes_do_not_answer(table, hero):
    for key in GAMES:
        status = table.ana.post(hero.url(f"{key}-roll"), test=DODGE).status_code
        assert status == (200 if key == table.campaign.game_key else 404)
