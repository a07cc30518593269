"""Pins, late picks and a library item's buttons, in a browser."""

from playwright.sync_api import expect

from tests.browser.driving import flaws, live, roll_cards, tap
from tests.personas.test_library import contents, item_url


def test_a_player_pins_an_edge_rolls_on_it_and_unpins_it(visit, table):
    table.playing(table.ana, "Ilse", attributes="Coordination (Quickness) 3 (+2)")
    page = live(visit(table.ana, table.url("table")))
    tap(page, "Options for Dodge")
    page.locator("label.chip", has_text="Quickness").click()
    expect(page.get_by_role("button", name="Pin Quickness to Dodge")).to_be_visible()
    assert flaws(page) == []
    tap(page, "Pin Quickness to Dodge")
    expect(page.get_by_role("button", name="Roll Dodge")).to_contain_text("5d")
    tap(page, "Roll Dodge")
    expect(roll_cards(page).first).to_contain_text("Dodge on Quickness")
    tap(page, "Options for Dodge")
    tap(page, "Unpin Quickness")
    expect(page.get_by_role("button", name="Roll Dodge")).to_contain_text("3d")


def test_open_picks_and_subjects_are_answered_in_play(visit, table):
    persona = table.draft(table.ana, heritage="telrakan")
    table.guide.do(persona.url("finish"))
    page = visit(table.ana, persona.url("sheet"))
    page.get_by_role("link", name="Make the open choices").click()
    tap(page, "Wilderness 3")
    expect(page.locator("#settled-skills")).to_contain_text("Wilderness")
    page.get_by_label("Name the subject of Lore 5").fill("Hill")
    page.keyboard.press("Tab")
    expect(page.locator("#settled-skills")).to_contain_text("Hill Lore")
    expect(page.get_by_label("Name the subject of Language 5")).to_have_value("")


def test_hiding_an_item_keeps_what_was_typed(visit, table):
    page = visit(table.guide, item_url(table, "item", "skills", "swords"))
    page.get_by_label("Description").fill("Never lent out.")
    tap(page, "Hide from players")
    expect(page.get_by_role("link", name="Never lent out.")).to_contain_text("Hidden from players")
    assert contents(table, "skills").all["swords"].description == "Never lent out."
