"""Which Edge one tap rolls on: the milder of two negative ones, or the one that is pinned."""

import pytest

from personas.differences import difference_for
from tests.personas.test_library import edit, offered_acceptance
from tests.support.people import fresh
from tests.transfer.files import import_persona

DODGE = "skill|dodge"


def with_edges(table, rating):
    return table.playing(table.ana, "Ilse", attributes=f"Coordination (Dexterity, Quickness) {rating}")


def rolled(table, persona, test=DODGE, **options):
    data = table.roll(table.ana, persona, test=test, **options).data
    return data["rolls_on"], len(data["dice"])


def pins(persona):
    return {row.name: row.rolls_on for row in fresh(persona).sheet.skills if row.pinned}


def test_two_edges_of_minus_two_leave_no_dice_to_dodge_with(table):
    ilse = with_edges(table, "2 (-2,-2)")
    assert "Dodge No dice" in table.ana.read(table.url("table"))
    assert "has no dice" in table.ana.refused(ilse.url("geoza-roll"), test=DODGE)
    assert rolled(table, ilse, rolls_on="Coordination") == ("Coordination", 2)
    assert rolled(table, ilse, "skill|brawl") == ("Physique", 2)


@pytest.mark.parametrize(
    ("rating", "expected"),
    [("3 (-1,-2)", ("Dexterity", 2)), ("3 (-2,-1)", ("Quickness", 2)), ("3 (-2,+1)", ("Coordination", 3))],
)
def test_the_milder_edge_applies_only_if_both_are_negative(table, rating, expected):
    assert rolled(table, with_edges(table, rating)) == expected


def test_a_pinned_edge_is_rolled_by_one_tap_until_it_is_unpinned(table):
    ilse = with_edges(table, "3 (+1,+2)")
    options = ilse.url("geoza-roll")
    assert "Pin Quickness to Dodge" in table.ana.read(options, test=DODGE, rolls_on="Quickness")
    table.ana.do(ilse.url("geoza-pin"), test=DODGE, edge="Quickness")
    assert rolled(table, ilse) == ("Quickness", 5)
    assert "Dodge on Quickness" in table.ben.read(table.url("table"))
    assert "Ana pinned Quickness to Ilse's Dodge." in table.ana.read(ilse.url("history"))
    assert "Unpin Quickness" in table.ana.read(options, test=DODGE)
    table.ana.do(ilse.url("geoza-pin"), test=DODGE, edge="")
    assert fresh(ilse).build == ilse.build


@pytest.mark.parametrize(
    ("test", "edge"),
    [(DODGE, "Physique"), (DODGE, "Source"), (DODGE, "Luck"), ("skill|swords", "Logic"), ("Aura", "Empathy")],
)
def test_only_an_edge_that_it_has_is_pinned_and_only_to_its_skills(table, test, edge):
    assert "Choose one" in table.ana.refused(table.ilse.url("geoza-pin"), test=test, edge=edge)
    assert b'id="pin"' not in table.ana.get(table.ilse.url("geoza-roll"), test=test, rolls_on=edge).content


def test_a_pin_is_no_difference_and_outlives_a_library_change_a_rebuild_a_copy_and_a_file(table):
    ilse = table.ilse
    table.ana.do(ilse.url("geoza-pin"), test=DODGE, edge="Quickness")
    assert difference_for(fresh(ilse)) is None
    edit(table, "skills", "dodge", name="Evade", rolls_on="Aura")
    table.ana.do(table.url("differences"), accept=offered_acceptance(table, table.ana))
    table.guide.do(ilse.url("send-back"))
    table.edit(table.ana, ilse, "heritage", heritage="hsytha")
    table.ana.do(ilse.url("finish"))
    table.ana.do(ilse.url("copy"))
    copy = table.campaign.personas.latest("pk")
    imported = import_persona(table.ana, table.campaign, table.ana.get(ilse.url("export-persona")).getvalue())
    assert pins(ilse) == pins(copy) == pins(imported) == {"Evade": "Quickness"}


def test_another_skill_offers_only_what_can_be_rolled(table):
    ilse, path = table.ilse, table.ilse.url("geoza-other-skills")
    assert "Another skill" not in table.ana.read(table.url("table"))
    table.guide.do(table.url("new-item", "skills"), name="Sailing", rolls_on="Aura", untrained="on")
    assert "Another skill" in table.ana.read(table.url("table"))
    assert table.ana.get(path).text.count("<option") == 1
    assert rolled(table, ilse, "skill|sailing") == ("Aura", 2)
