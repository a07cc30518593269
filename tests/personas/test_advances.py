"""Advances do what their page showed, and Gieden's sheets change in play as its rules say."""

import html
import json
import re

import pytest

from campaigns.models import Campaign
from tests.personas.house_rules import set_house_rules
from tests.personas.test_library import offered_acceptance
from tests.support.gieden import GiedenTable
from tests.support.people import fresh


@pytest.fixture
def gieden(db):
    return GiedenTable("G")


def posted_by(page, pattern):
    """The values that are sent by the control in which the pattern is found."""
    before = page[: page.index(">", re.search(pattern, page).start())]
    return json.loads(html.unescape(re.findall(r"hx-vals='([^']+)'", before)[-1]))


def test_a_gieden_advance_is_refused_at_another_price(gieden):
    hero, path = gieden.terrence, gieden.terrence.url("advancement")
    gieden.award(hero, "xp", 40)
    tap = posted_by(gieden.ana.get(path).text, "Raise Strength for 12 XP") | {"trait": "stat|Strength"}
    Campaign.objects.update(house_rules={"stat_xp": 10})
    assert "now costs 30 XP, not 12" in gieden.ana.refused(path, **tap)


def test_a_geoza_advance_is_refused_at_another_price_or_rating(table):
    path = table.ilse.url("advancement")
    table.award(table.ilse, "xp", 40)
    page = table.ana.get(path).text
    dodge, craft = posted_by(page, "Raise Dodge for 2 XP"), posted_by(page, "Add Craft, 2 XP")
    table.ana.do(path, **dodge)
    assert "already at 4" in table.ana.refused(path, **dodge)
    set_house_rules(table, skill_price=5)
    table.guide.do(table.url("differences"), accept=offered_acceptance(table, table.guide))
    assert "now costs 5 XP, not 2" in table.ana.refused(path, **craft, subject="Ink")


def test_undo_takes_back_only_the_advance_that_was_last_on_its_page(table):
    path = table.ilse.url("advancement")
    table.award(table.ilse, "xp", 9)
    table.ana.do(path, trait="attribute|Aura")
    undo = posted_by(table.ana.do(path, trait="skill|dodge").text, 'id="undo"')
    table.ana.do(path, undo=1, **undo)
    assert "nothing was undone" in table.ana.refused(path, undo=1, **undo)
    assert fresh(table.ilse).points["xp"] == 6


def test_talent_bought_with_xp_gives_one_discipline_dot(gieden):
    hero, path = gieden.terrence, gieden.terrence.url("advancement")
    gieden.award(hero, "xp", 4)
    assert "Raise Fury for 0 XP" in gieden.ana.do(path, trait="stat|Magical Talent").text
    assert "Raise Healing for 5 XP" in gieden.ana.do(path, trait="discipline|Fury", price=0).text
    assert (fresh(hero).sheet.disciplines["Fury"].dots, fresh(hero).sheet.problems) == (1, [])
    assert "Raise Healing for 0 XP" in gieden.ana.do(path, undo=1).text
    gieden.ana.do(path, undo=1)
    assert (fresh(hero).build, fresh(hero).points["xp"]) == (hero.build, 4)


def test_an_opponent_with_a_discipline_can_cast(gieden):
    gieden.start(gieden.terrence)
    mage = gieden.opponent(ratings="Dexterity 3, Dodge 2, Fury 1")
    assert "Cast Fury" in gieden.guide.get(gieden.url("table"), persona=mage.pk).text
    gieden.guide.do(mage.url("gieden-cast"), discipline="Fury", rank=1, warned=1)
    assert gieden.newest("cast").data["cost"] == 2
    assert "never cast" in gieden.guide.refused(
        gieden.url("fight-opponents"), name="Dud", count=1, ratings="Magical Talent 0, Fury 1"
    )


def test_a_connection_is_replaced_in_a_low_population_game(gieden):
    Campaign.objects.update(house_rules={"low_population": True})
    hero, ana = gieden.draft(gieden.ana, dots={"Connections": 1}), gieden.ana
    gieden.edit(ana, hero, "connection", who="Pell", station="Smith")
    ana.do(hero.url("finish"))
    path = hero.url("gieden-connections")
    assert "Add Connection" not in ana.read(path)
    assert "Remove one" in ana.refused(path, who="Odo", station="Cook")
    ana.do(path, who="Pell", station="Smith", drop=1)
    assert "Add Connection" in ana.read(path)
    ana.do(path, who="Odo", station="Cook")
    assert ([str(each) for each in fresh(hero).build.connections], fresh(hero).sheet.problems) == (
        ["Odo, Cook"],
        [],
    )
