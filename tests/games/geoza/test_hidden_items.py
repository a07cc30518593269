"""A hidden library item is not named to a player until it is on their sheet."""

import html
import re

import pytest

from personas.differences import difference_for
from tests.personas.test_library import edit, item_url, offered_acceptance
from tests.support.people import fresh
from tests.transfer.files import import_persona

STEPS = ("heritage", "vocations", "attributes", "skills", "aspects", "review")


@pytest.fixture(autouse=True)
def _secrets(table):
    secret = {"description": "Umbral lore.", "hidden": "on"}
    table.guide.do(
        table.url("new-item", "skills"), name="Umbral Step", rolls_on="Aura", untrained="on", **secret
    )
    table.guide.do(
        table.url("new-item", "aspects"), name="Umbral Mark", price=4, max_rank=5, myth_pool=0, **secret
    )
    edit(
        table, "vocations", "trader", skills="Riding 2 or Umbral Step 2", aspects="Umbral Mark 1 or Wealth 1"
    )


@pytest.fixture
def trader(table):
    return table.edit(table.ana, table.draft(table.ana), "vocation", vocation="trader")


def leaks(table, persona):
    paths = [
        persona.url(name) for name in ("sheet", "history", "sheet-print", "export-persona", "advancement")
    ]
    paths += [persona.url("step", step) for step in STEPS]
    paths += [table.url("table"), table.url("differences"), table.url("shelf", "vocations")]
    return [path for path in paths if b"umbral" in table.ana.get(path).getvalue().lower()]


def test_taking_a_vocation_names_no_hidden_option(table, trader):
    edit(table, "heritages", "poyazuni", recommends="Umbral Mark")
    table.ana.do(table.url("differences"), accept=offered_acceptance(table, table.ana))
    assert leaks(table, trader) == []
    assert "Riding 2 A hidden skill 2" in table.ana.read(trader.url("step", "vocations"))
    assert "Riding 2 Umbral Step 2" in table.guide.read(trader.url("step", "vocations"))
    assert b"Umbral" in table.guide.get(trader.url("export-persona")).getvalue()
    buy = trader.url("edit", "skills", "buy")
    assert "not in this campaign's library" in table.ana.refused(buy, trait="skill|umbral step", to=1)
    table.guide.do(trader.url("finish"))
    assert leaks(table, trader) == []
    assert "library" in table.ana.refused(trader.url("geoza-roll"), test="skill|umbral step")


def test_dropping_it_leaves_nothing_behind(table, trader):
    dropped = table.edit(table.ana, trader, "vocation", vocation="trader", drop="true")
    assert (leaks(table, dropped), difference_for(dropped)) == ([], None)


def test_archiving_a_hidden_item_does_not_name_it(table, trader):
    table.guide.do(item_url(table, "item-state", "skills", "umbral step"), state="archived")
    assert leaks(table, trader) == []


def test_picking_a_hidden_option_puts_that_one_on_the_sheet(table, trader):
    page = table.ana.get(trader.url("step", "vocations")).text
    answer = html.unescape(re.search(r'value="([^"]+)"[^>]*>A hidden skill', page)[1])
    table.edit(table.ana, trader, "answer", slot="vocation|trader|pick|0", answer=answer)
    assert "Umbral Step (U) 2" in table.ana.read(trader.url("sheet"))
    assert "Umbral Mark" not in table.ana.read(trader.url("step", "vocations"))
    assert difference_for(fresh(trader)) is None


def test_a_change_to_accept_names_a_new_hidden_skill_only_to_the_guide(table):
    ilse = table.ilse
    edit(table, "heritages", "poyazuni", skills="Umbral Step 3")
    assert leaks(table, ilse) == []
    assert "A hidden skill none → 3" in table.ana.read(table.url("differences"))
    assert "Umbral Step skill none → 3" in table.guide.read(table.url("differences"))
    table.ana.do(table.url("differences"), accept=offered_acceptance(table, table.ana))
    assert "Umbral Step (U) 3" in table.ana.read(ilse.url("sheet"))


def test_a_players_file_keeps_the_numbers_and_is_made_whole_by_the_library(table, trader):
    imported = import_persona(
        table.ana, table.campaign, table.ana.get(trader.url("export-persona")).getvalue()
    )
    assert imported.sheet.facts == trader.sheet.facts
    assert difference_for(imported).build == trader.build
    assert leaks(table, imported) == []


def test_a_file_forgets_a_hidden_option_that_was_unpicked(table, trader):
    for answer in ("skill|umbral step", "skill|riding"):
        table.edit(table.guide, trader, "answer", slot="vocation|trader|pick|0", answer=answer)
    table.edit(table.guide, trader, "answer", slot="vocation|trader|pick|1", answer="aspect|umbral mark")
    table.edit(table.guide, trader, "vocation", vocation="trader", drop="true")
    assert b"umbral" not in table.ana.get(trader.url("export-persona")).getvalue().lower()
