"""Gieden, played in a browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import flaws, key_in, live, roll_cards, tap
from tests.support.gieden import GiedenTable, condition


@pytest.fixture
def table(db):
    return GiedenTable()


def test_terrence_round_by_round(visit, table):
    assert table.terrence.status == "ready"
    ana = live(visit(table.ana, table.url("table")))
    guide = live(visit(table.guide, table.url("table"), laptop=True))
    sheet = ana.locator(".sheet-pane")
    for name in ("Fight", "Start a fight or chase", "Start the fight", "New opponent"):
        tap(guide, name)
    guide.get_by_role("dialog").get_by_label("Name", exact=True).fill("Clarence")
    guide.get_by_label("Physicality").fill("5")
    guide.get_by_label("Attacks").fill("Fists 2")
    tap(guide, "Add")

    def end_round(number):
        expect(guide.locator("#fight-title")).to_have_text(f"Round {number}")
        tap(guide, "End round", delay=20)
        expect(ana.get_by_role("log")).to_contain_text(f"Round {number} ends")

    def check(faces, outcome):
        tap(sheet, "Odds and physical dice: Roll check for Terrence")
        key_in(ana, faces)
        expect(roll_cards(guide).first).to_contain_text(outcome)
        expect(sheet.locator(".prompt")).to_have_count(0)

    def punch(faces, needed):
        tap(sheet, "Attack")
        expect(ana.locator(".chance")).to_contain_text(f"needing {needed}")
        key_in(ana, faces)
        expect(roll_cards(guide).first).to_contain_text(
            re.compile(f"at Clarence.*No success.*Needs {needed}", re.S)
        )

    for number in range(1, 6):
        end_round(number)
        expect(sheet.locator(".prompt")).to_have_count(0)
    end_round(6)
    check("541", "the penalty rises to 1")
    punch("661", 7)
    end_round(7)
    check("662", "the penalty rises to 2")
    punch("777", 8)

    guide.locator(".fighters").get_by_role("link", name="Clarence").click()
    tap(guide, "Attack with Fists")
    key_in(guide, "66")
    expect(sheet.locator(".prompt")).to_contain_text("3 dice, needing 8")
    assert flaws(ana) == flaws(guide) == []
    tap(sheet, "Odds and physical dice: Dodge for Terrence")
    key_in(ana, "871")
    expect(sheet).to_contain_text("Health 9/10")

    end_round(8)
    check("811", "the penalty stays at 2")
    expect(sheet).to_contain_text("Penalty 2: difficulty 6 needs 8")


def test_building_by_tapping_dots(visit, table):
    draft = table.begin(table.ana, "Mira")
    page = visit(table.ana, draft.url("builder"))
    tap(page, "Gieden: uses magic")
    page.get_by_role("link", name="Next: Stats").click()
    for name in ("Magical Talent 3", "Strength 4", "Strength 4"):
        tap(page, name)
        expect(page.locator(".htmx-request")).to_have_count(0)
    expect(page.locator(".purses")).to_have_text("Physical 9 Social 10 Mental 4")
    tap(page, "Strength 5")
    expect(page.get_by_role("alert")).to_contain_text("No Stat passes 4")
    page.goto(draft.url("step", "magic"))
    tap(page, "Fury 2")
    expect(page.get_by_role("img", name="Magic Circle")).to_have_accessible_name(
        re.compile("Talent 3.*Fury 2")
    )
    page.goto(draft.url("step", "review"))
    tap(page, "Finish and play")
    tap(page, "Options for Strength")
    tap(page, "Roll 3 dice")
    expect(roll_cards(page)).to_contain_text(["Mira · Strength"])


def test_two_taps_roll_a_skill_with_any_stat(visit, table):
    assert table.terrence.status == "ready"
    page = visit(table.ana, table.url("table"))
    tap(page, "Options for Dodge")
    assert flaws(page) == []
    tap(page, "Roll Physicality + Dodge")
    expect(roll_cards(page)).to_contain_text(["Physicality 3 + Dodge 1"])


def test_a_physical_die_for_initiative(visit, table):
    table.start(table.terrence, table.mage)
    page = visit(table.ana, table.url("table"))
    tap(page, "Fight")
    tap(page, "More for Terrence")
    expect(page.get_by_role("dialog")).to_contain_text("from a physical die")
    assert flaws(page) == []
    tap(page, "The die shows 7")
    expect(page.get_by_role("log")).to_contain_text("Terrence has initiative 9: 2 + die 7 Physical die")
    expect(page.locator(".fighters")).to_contain_text("Initiative 9")


def test_casting_past_the_last_circle(visit, table):
    mage = table.mage
    ben = live(visit(table.ben, table.url("table"), dark=True))
    guide = live(visit(table.guide, table.url("table"), dark=True))
    tap(ben, "Cast Fury")
    tap(ben, re.compile("^Rank 3"))
    expect(ben.locator(".magic-circle .marked")).to_have_count(4)
    tap(ben, "Cast Healing")
    tap(ben, re.compile("^Rank 1"))
    expect(ben.get_by_role("alert")).to_contain_text("may be Tainted or destroyed")
    assert condition(mage).circles == 0
    tap(ben, "Cast anyway")
    tap(ben.locator(".sheet-pane"), "Roll Determination for Mira")
    tap(guide.get_by_role("log"), "Record what follows")
    guide.get_by_label("The Taint").fill("Glass eyes")
    tap(guide, "Tainted")
    expect(roll_cards(ben).first).to_contain_text("Mira is Tainted: Glass eyes")
    assert flaws(ben) == flaws(guide) == []


@pytest.mark.parametrize("dark", [False, True])
def test_pages_have_no_flaws(visit, table, dark):
    draft = table.draft(table.ben)
    paths = [
        draft.url("step", step) for step in ("character", "stats", "skills", "bonus", "magic", "connections")
    ]
    page = visit(table.ben, table.url("rules"), dark=dark)
    assert flaws(page) == []
    for path in (*paths, table.mage.url("sheet"), table.mage.url("advancement")):
        page.goto(path)
        assert flaws(page) == [], path
