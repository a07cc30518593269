"""Each house rule changes what it should, and is logged."""

import pytest

from games.geoza.library.house_rules import HouseRules
from tests.personas.house_rules import house_rules_form, set_house_rules
from tests.support.people import fresh

PRICED = {
    "attribute_price": "attribute|Insight",
    "edge_price": "edge|Logic",
    "skill_price": "skill|swords",
    "specialization_price": "specialization|dodge||Arrows",
    "renown_price": "renown",
    "aspect_price": "aspect|contacts",
}


@pytest.mark.parametrize("rule", HouseRules.model_fields)
def test_a_change_is_logged_and_marked_in_the_reference(table, rule):
    info = HouseRules.model_fields[rule]
    value = {bool: not info.default, int: 5, str: "Easy 3"}[info.annotation]
    assert "changed here" not in table.ana.read(table.url("rules"))
    set_house_rules(table, **{rule: value})
    assert [change[0] for change in table.newest("house_rules").data["changes"]] == [info.title]
    assert info.title in table.ana.read(table.url("table"))
    assert table.ana.read(table.url("rules")).count("changed here") == 1


@pytest.mark.parametrize("rule", PRICED)
def test_a_price_applies_to_dp_and_xp(table, rule):
    set_house_rules(table, **{rule: 9})
    draft = table.edit(table.ana, table.draft(table.ana), "buy", trait=PRICED[rule], to=1)
    assert draft.sheet.bill.left == 131
    table.award(table.ilse, "xp", 10)
    table.ana.do(table.ilse.url("advancement"), trait=PRICED[rule])
    assert fresh(table.ilse).points["xp"] == 1


def test_the_authors_two_budgets(table):
    assert table.draft(table.ana, age=25).sheet.bill.left == 175
    set_house_rules(table, dp_base=80, dp_per_year=3)
    assert table.draft(table.ana, age=25).sheet.bill.left == 155


def test_approval_can_be_asked_of_everyone(table):
    set_house_rules(table, needs_approval=True)
    assert table.ilse.status == "submitted"


def test_xp_can_be_kept_from_buying_advances(table):
    set_house_rules(table, xp_advances=False)
    table.award(table.ilse, "xp", 9)
    assert "does not buy" in table.ana.read(table.ilse.url("advancement"))
    assert "does not buy" in table.ana.refused(table.ilse.url("advancement"), trait="skill|dodge")


def test_what_no_die_adds(table):
    roll = {"test": "skill|dodge", "difficulty": 4, "faces": "0 1"}
    persona = table.playing(table.ana, "Ilse", attributes="Coordination 2")
    assert "Marginal Failure" in table.roll(table.ana, persona, **roll).text
    set_house_rules(table, no_die=1)
    assert "Marginal Success" in table.roll(table.ana, persona, **roll).text


def test_what_a_specialization_needs_and_adds(table):
    set_house_rules(table, specialization_needs=4, specialization_bonus=3)
    path, arrows = table.ilse.url("advancement"), "specialization|dodge||Arrows"
    table.award(table.ilse, "xp", 3)
    assert "needs Dodge at 4" in table.ana.refused(path, trait=arrows)
    table.ana.do(path, trait="skill|dodge")
    table.ana.do(path, trait=arrows)
    roll = table.roll(
        table.ana, table.ilse, test="skill|dodge", specialization="Arrows", difficulty=10, faces="2 3 5"
    )
    assert "Complete Success" in roll.text


def test_named_difficulties(table):
    set_house_rules(table, difficulty_steps="Grim 12; Easy: 3")
    assert "Easy 3, Grim 12" in table.ana.read(table.url("rules"))
    assert "Grim" in table.ana.read(table.ilse.url("geoza-roll"), test="skill|dodge")
    refusal = table.guide.refused(
        table.url("house-rules"), **house_rules_form(table, difficulty_steps="Hard")
    )
    assert "Write “Hard” as a name and a number" in refusal


def test_two_open_forms_do_not_undo_each_other(table):
    older = house_rules_form(table, edge_price=2)
    set_house_rules(table, skill_price=4)
    table.guide.do(table.url("house-rules"), **older)
    rules = table.campaign.house_rules
    assert (rules["edge_price"], rules["skill_price"]) == (2, 4)
