"""Whole evenings, played by tapping, with every screen checked for accessibility on the way."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import flaws, key_in, live, roll_cards, tap
from tests.support.gieden import GiedenTable
from tests.support.people import Person
from tests.support.remote import Remote


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def test_from_a_new_campaign_to_the_end_of_its_first_session(visit, transactional_db):
    guide = visit(Person("Marta"), "/", laptop=True)
    guide.get_by_label("Campaign name").fill("The Salt Road")
    tap(guide, "Create the campaign")
    expect(guide.get_by_role("img", name="QR code of the link")).to_be_visible()
    invite = guide.get_by_label("Link", exact=True).input_value()
    follow(guide, "Go to the table")

    ana = visit(None, invite, dark=True)
    assert not ana.evaluate("isSecureContext")
    ana.get_by_label("Your name").fill("Ana")
    ana.get_by_label("Password").fill("a long phrase")
    assert flaws(ana) == []
    tap(ana, "Join")
    ana.get_by_label("Name of a new persona").fill("Ilse")
    tap(ana, "Start building")
    ana.get_by_label("Age").fill("20")
    follow(ana, "Next: Heritage")
    tap(ana, "Choose Poyazuni")
    follow(ana, "Attributes")
    tap(ana, "Raise Coordination")
    tap(ana, "Raise Quickness")
    follow(ana, "Skills")
    for left in (134, 132, 130):
        tap(ana, "Raise Dodge")
        expect(ana.locator(".balance summary")).to_contain_text(f"{left} DP left")
    follow(ana, "Review")
    tap(ana, "Finish and play")

    expect(guide.locator(".party-pane li", has_text="Ilse").get_by_text("here", exact=True)).to_be_visible()
    tap(guide, "Open a session")
    tap(guide, "Open the session")
    tap(guide, re.compile("^Difficulty"))
    guide.get_by_label("Or any number").fill("9")
    tap(guide, "Set")
    expect(ana.locator(".status")).to_contain_text(re.compile("Session 1.*Difficulty 9", re.S))
    tap(ana, "Options for Dodge")
    expect(ana.locator(".chance")).to_be_visible()
    assert flaws(ana) == []
    key_in(ana, "235")
    tap(ana, "Spend 1 Myth: Marginal Success")
    ana.get_by_label("What did fate do?").fill("A gull stole the arrow.")
    tap(ana, "Tell")
    expect(roll_cards(guide)).to_contain_text([re.compile("Marginal Success.*A gull stole", re.S)])

    tap(guide, "Award to Ilse")
    tap(guide, "Award XP")
    tap(ana, "Buy Myth with XP")
    tap(ana, "Buy 1 Myth Point for 1 XP")
    expect(ana.locator(".sheet-pane .points")).to_contain_text("Myth 3/3")
    tap(guide, "Award to Ilse")
    tap(guide, "Award Myth Points")
    expect(ana.locator(".sheet-pane .points")).to_contain_text("Myth 4/3")
    assert flaws(ana) == flaws(guide) == []
    tap(guide, "End session")
    expect(guide.get_by_role("dialog")).to_contain_text("Ilse loses 1 Myth Point")
    tap(guide, "End the session")
    expect(ana.locator(".sheet-pane .points")).to_contain_text("Myth 3/3")
    expect(ana.get_by_role("button", name="Spend")).to_have_count(0)


@pytest.mark.parametrize(("laptop", "dark"), [(False, False), (True, True)])
def test_the_guide_runs_a_scene_from_one_screen(visit, table, laptop, dark):
    assert table.ilse.points == table.bran.points
    table.open_session()
    guide = live(visit(table.guide, table.url("table"), laptop=laptop, dark=dark))
    ana = live(visit(table.ana, table.url("table")))

    guide.get_by_label("Who is best at").select_option(label="Dodge")
    expect(guide.locator(".party-pane").get_by_text("with 3d +3")).to_have_count(2)
    tap(guide, "Call a test")
    expect(guide.get_by_label("Test", exact=True)).to_have_value("skill|dodge")
    assert flaws(guide) == []
    tap(guide, "Call for it")
    tap(ana, "Options and physical dice for Ilse")
    key_in(ana, "999")
    tap(guide, "Roll Dodge for Bran")
    expect(ana.locator(".call")).to_contain_text(re.compile("of 2 succeeded.*Rolled by Marta", re.S))

    tap(guide, "NPCs")
    tap(guide, "New NPC")
    guide.get_by_label("Name", exact=True).fill("The Duke")
    guide.get_by_label("Ratings").fill("Coordination 5, Stealth 6")
    tap(guide, "Add")
    follow(guide, "The Duke")
    tap(guide, "Roll Stealth")
    expect(roll_cards(guide).first).to_contain_text("Only the Mythguide sees this")
    ana.get_by_label("Who sees my rolls").select_option("blind")
    ana.reload()
    tap(ana, "Roll Guile")
    expect(ana.get_by_role("log")).to_contain_text("Ilse rolled Guile blind")
    assert "Duke" not in ana.content()

    tap(roll_cards(guide).filter(has_text="Guile"), "More for this card")
    expect(guide.get_by_role("dialog")).to_be_visible()
    assert flaws(guide) == []
    tap(guide, "Reveal it to the table")
    expect(roll_cards(ana).first).to_contain_text("Guile")
    tap(roll_cards(guide).filter(has_text="Guile"), "More for this card")
    tap(guide, "Void")
    expect(roll_cards(ana).first).to_contain_text("Voided by Marta")
    assert flaws(guide) == flaws(ana) == []

    guide.goto(table.url("seats"))
    guide.get_by_text("Ana Player").click()
    assert flaws(guide) == []
    follow(guide, "View as Ana")
    expect(guide.get_by_role("button", name="Roll Dodge", exact=True)).to_be_visible()
    assert "Duke" not in guide.content()
    follow(guide, "Go back to yours")
    guide.goto(table.url("seats"))
    guide.get_by_text("Ana Player").click()
    tap(guide, "Remove")
    tap(guide, "Remove them")
    expect(ana.get_by_role("heading", name="You no longer have a seat")).to_be_visible()


def test_a_call_that_has_scrolled_away_is_one_tap_from_its_player(visit, table):
    table.open_session()
    table.guide.do(table.url("call"), persona_ids=[table.ilse.pk], choice="Aura", difficulty=7, results=0)
    for _ in range(4):
        table.roll(table.ben, table.bran, test="skill|dodge")
    ana = visit(table.ana, table.url("table"))
    tap(ana, "A test is waiting for you ↓")
    expect(ana.get_by_role("button", name="Roll Aura for Ilse")).to_be_in_viewport()
    tap(ana, "Roll Aura for Ilse")
    expect(ana.get_by_role("button", name="A test is waiting")).to_be_hidden()


def test_a_scrolled_log_tells_of_new_cards_and_calls_until_the_session_ends(visit, table, server):
    table.open_session()
    for _ in range(8):
        table.roll(table.ana, table.ilse, test="skill|dodge")
    ana = live(visit(table.ana, table.url("table")))
    button, scroll = ana.locator("#out-of-view"), "(pane) => (pane.scrollTop = 400)"
    with Remote(server, table.guide) as guide:
        ana.locator(".log-pane").evaluate(scroll)
        guide.do(table.url("table-note"), text="A door slams")
        tap(ana, "New at the table ↑")
        expect(ana.get_by_text("A door slams")).to_be_in_viewport()
        expect(button).to_be_hidden()

        ana.locator(".log-pane").evaluate(scroll)
        guide.do(table.url("call"), persona_ids=table.ilse.pk, choice="Aura", difficulty=7, results=0)
        tap(ana, "A test is waiting for you ↑")
        expect(ana.get_by_role("button", name="Roll Aura for Ilse")).to_be_in_viewport()

        guide.do(table.url("end-session"), session=table.campaign.open_session_id)
    expect(ana.locator(".call")).to_contain_text("Ilse did not answer in time.")
    expect(ana.locator(".call button")).to_have_count(0)


def test_a_pause_in_typing_saves_without_leaving_the_field(visit, table):
    ana = visit(table.ana, table.ilse.url("notes"))
    ana.get_by_label("Gear", exact=True).press_sequentially("Rope")
    expect(ana.locator("#gear-form")).to_contain_text("Saved.")
    ana.keyboard.type(" and a lamp")
    with ana.expect_response("**/notes/"):
        pass
    ana.reload()
    expect(ana.get_by_label("Gear", exact=True)).to_have_value("Rope and a lamp")


def test_next_keeps_a_connection_that_was_typed_but_not_added(visit, transactional_db):
    table = GiedenTable()
    draft = table.draft(table.ana, dots={"Connections": 2})
    ana = visit(table.ana, draft.url("step", "connections"))
    ana.get_by_label("Name", exact=True).fill("Old Pell")
    ana.get_by_label("Station").fill("Harbour master")
    follow(ana, "Next")
    expect(ana.get_by_role("heading", name="Gear and notes")).to_be_visible()
    assert "Old Pell" in table.ana.read(draft.url("sheet"))


def test_a_player_waiting_for_approval_sees_it_come(visit, table):
    draft = table.edit(table.ana, table.draft(table.ana), "buy", trait="renown", to=99)
    table.ana.do(draft.url("finish"))
    assert "sent Ilse for approval" in table.guide.read(table.url("table"))
    ana, guide = live(visit(table.ana, draft.url("sheet"))), visit(table.guide, draft.url("sheet"))
    tap(guide, "Approve with these exceptions")
    expect(ana.get_by_role("link", name="Play", exact=True)).to_be_visible()
