"""Two or more signed-in seats at one table, with the network misbehaving."""

import re

import pytest
from playwright.sync_api import expect

from campaigns.cards import PAGE
from tests.browser.driving import key_in, live, roll_cards, tap
from tests.support.people import fresh


@pytest.fixture
def sit(visit, table):
    assert table.ilse.status == table.bran.status == "ready"
    table.open_session()
    table.guide.do(table.url("difficulty"), difficulty=9)
    return lambda person, **options: visit(person, table.url("table"), **options)


def roll_a(page):
    tap(page, "Options for Dodge")
    key_in(page, "235")
    expect(roll_cards(page).first).to_contain_text(re.compile("Marginal Failure.*Physical dice", re.S))


def rolls(table):
    return table.campaign.entries.filter(kind="test").count()


def test_one_tap_rolls_for_everyone_and_one_tap_spends(sit, visit, table):
    ana, guide = live(sit(table.ana)), live(sit(table.guide, laptop=True))
    sheet = live(visit(table.ana, table.ilse.url("sheet")))
    tap(ana, "Roll Dodge")
    expect(roll_cards(guide)).to_contain_text(["Ilse · Dodge"])
    roll_a(ana)
    card_id = roll_cards(ana).first.get_attribute("id")
    expect(guide.locator(f"#{card_id}")).to_contain_text("Physical dice")
    expect(guide.get_by_role("button", name="Spend")).to_have_count(0)
    expect(roll_cards(ana).first.get_by_role("button", name="Spend")).to_have_count(3)

    tap(roll_cards(ana).first, "Spend 1 Myth: Marginal Success")

    for page in (ana, guide):
        expect(page.locator(f"#{card_id} .degree")).to_have_text("Marginal Success")
        expect(roll_cards(page)).to_have_count(2)
    expect(ana.locator(".sheet-pane")).to_contain_text("Myth 2/3")
    expect(guide.locator(".party li", has_text="Ilse")).to_contain_text("Myth 2/3")
    expect(sheet.locator(".sheet-head")).to_contain_text("Myth 2/3")
    expect(roll_cards(ana).first.get_by_role("button", name="Spend")).to_have_count(2)


def test_three_taps_roll_with_an_option_after_its_odds(sit, table):
    ana = sit(table.ana)
    tap(ana, "Options for Dodge")
    expect(ana.locator(".chance")).to_contain_text("against 9")
    tap(ana, "Routine 4")
    expect(ana.locator(".chance")).to_contain_text("against 4")
    tap(ana, "Roll 3 dice")
    expect(roll_cards(ana).first).to_contain_text("Difficulty 4")
    expect(ana.get_by_role("dialog")).to_be_hidden()


def test_typing_focus_and_menus_survive_other_peoples_play(sit, table):
    ana, ben, guide = live(sit(table.ana, laptop=True)), sit(table.ben), sit(table.guide)
    note = ana.get_by_label("A note for the table")
    tap(ana, "Menu")
    note.focus()
    ana.keyboard.type("Half a no")
    tap(ben, "Roll Dodge")
    tap(guide, "Award to all")
    tap(guide, "Award XP")
    tap(guide, re.compile("^Difficulty"))
    tap(guide, "Legendary 18")

    expect(ana.locator(".status")).to_contain_text("Legendary")
    expect(ana.get_by_role("log")).to_contain_text("Ilse and Bran each gain 1 XP")
    expect(roll_cards(ana)).to_have_count(1)
    expect(note).to_have_value("Half a no")
    expect(note).to_be_focused()
    expect(ana.get_by_role("link", name="Account")).to_be_visible()


def test_a_restart_shows_as_reconnecting_and_needs_no_reload(sit, table, server):
    ana, ben = live(sit(table.ana)), live(sit(table.ben))
    ana.evaluate("window.sameVisit = true")
    server.stop()
    try:
        expect(ana.get_by_text("Reconnecting")).to_be_visible()
    finally:
        server.start()
    tap(ben, "Roll Dodge")
    expect(roll_cards(ana)).to_have_count(1)
    expect(live(ana).get_by_text("Reconnecting")).to_be_hidden()
    assert ana.evaluate("window.sameVisit")


@pytest.mark.parametrize("woken", [True, False])
def test_a_stalled_phone_catches_up_in_order_with_older_cards_changed(sit, table, woken):
    link = {"stalled": False}

    def relay(socket):
        upstream = socket.connect_to_server()
        upstream.on_message(lambda message: link["stalled"] or socket.send(message))

    def stallable(page):
        page.clock.install()
        page.route_web_socket("**/socket/", relay)

    ana, ben = live(sit(table.ana)), live(sit(table.ben, before=stallable))
    roll_a(ana)
    expect(roll_cards(ben)).to_have_count(1)
    link["stalled"] = True
    for count in range(2, 7):
        tap(ana, "Roll Dodge")
        expect(roll_cards(ana)).to_have_count(count)
    tap(roll_cards(ana).last, "Spend 1 Myth: Marginal Success")
    expect(roll_cards(ana).last).to_contain_text("raised it")

    if woken:
        ben.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    else:
        ben.clock.run_for(17_000)
    expect(roll_cards(ben).last.locator(".degree")).to_have_text("Marginal Success")
    ids = "cards => cards.map(card => card.id)"
    assert roll_cards(ben).evaluate_all(ids) == roll_cards(ana).evaluate_all(ids)


def test_updates_that_arrive_out_of_order_are_placed_by_number(sit, table):
    held = []

    def hold_back(socket):
        socket.connect_to_server().on_message(
            lambda message: held.append((socket, message)) if "<article" in message else socket.send(message)
        )

    ana = live(sit(table.ana))
    ben = live(sit(table.ben, before=lambda page: page.route_web_socket("**/socket/", hold_back)))
    for count in (1, 2, 3):
        tap(ana, "Roll Dodge")
        expect(roll_cards(ana)).to_have_count(count)
    for socket, message in reversed(held):
        socket.send(message)
    expect(roll_cards(ben)).to_have_count(3)
    numbers = roll_cards(ben).evaluate_all("cards => cards.map(card => +card.dataset.number)")
    assert numbers == sorted(numbers, reverse=True)


def test_with_no_socket_the_table_polls(sit, table):
    ben = sit(
        table.ben, before=lambda page: page.route_web_socket("**/socket/", lambda socket: socket.close())
    )
    tap(sit(table.ana), "Roll Dodge")
    expect(roll_cards(ben)).to_have_count(1)
    expect(ben.get_by_text("Reconnecting")).to_be_hidden()


def test_with_the_network_down_nothing_is_shown_or_recorded(sit, table):
    ana = live(sit(table.ana))
    ana.context.set_offline(True)
    tap(ana, "Roll Dodge")
    expect(ana.get_by_role("alert")).to_contain_text("nothing is confirmed")
    expect(roll_cards(ana)).to_have_count(0)
    assert rolls(table) == 0
    ana.context.set_offline(False)
    tap(ana, "Roll Dodge")
    expect(roll_cards(ana)).to_have_count(1)
    expect(ana.get_by_role("alert")).to_have_count(0)


@pytest.mark.parametrize("latency", [0, 400])
def test_a_double_tap_happens_once(sit, table, latency):
    ana = live(sit(table.ana))
    roll_a(ana)
    conditions = {"offline": False, "latency": latency, "downloadThroughput": -1, "uploadThroughput": -1}
    ana.context.new_cdp_session(ana).send("Network.emulateNetworkConditions", conditions)
    ana.get_by_role("button", name="Spend 1 Myth").dblclick(delay=60)
    expect(roll_cards(ana).first).to_contain_text("raised it")
    ana.get_by_role("button", name="Roll Dodge").dblclick(delay=60)
    expect(roll_cards(ana)).to_have_count(2)
    # A later act's card shows that nothing is still on its way.
    tap(ana, "Roll Athletics")
    expect(roll_cards(ana).first).to_contain_text("Athletics")
    assert (rolls(table), fresh(table.ilse).points["myth"]) == (3, 2)


def test_eight_tabs_all_stay_live(sit, table):
    first = sit(table.ben)
    tabs = [first, *(first.context.new_page() for _ in range(7))]
    for tab in tabs[1:]:
        tab.goto(table.url("table"))
    for tab in tabs:
        live(tab)
    tap(sit(table.ana), "Roll Dodge")
    for tab in tabs:
        expect(roll_cards(tab)).to_have_count(1)


def test_tapping_all_over_the_sheet_changes_no_rating_or_balance(sit, visit, table):
    table.award(table.ilse, "xp", 9)
    before = fresh(table.ilse)
    ana = sit(table.ana, laptop=True)
    for target in ana.locator(".sheet-pane :is(button, .points b)").all():
        target.click()
        if target.get_attribute("aria-haspopup"):
            tap(ana, "Close")
    ana.goto(table.ilse.url("sheet"))
    for target in ana.locator(".columns summary").all():
        target.click()
    after = fresh(table.ilse)
    assert rolls(table) > 20
    assert (after.build, after.points) == (before.build, before.points)


def test_a_refusal_appears_beside_its_control_and_keeps_what_was_typed(sit, table):
    ana = sit(table.ana)
    tap(ana, "Options for Dodge")
    ana.locator(".keypad summary").click()
    ana.locator("#faces").fill("2 3 11")
    tap(ana, "Record these dice")
    expect(ana.get_by_role("dialog").get_by_role("alert")).to_contain_text("“11” is not a face")
    expect(ana.locator("#faces")).to_have_value("2 3 11")
    assert rolls(table) == 0


def test_earlier_cards_load_on_request(sit, table):
    for _ in range(PAGE + 5):
        table.roll(table.ana, table.ilse, test="skill|dodge")
    ana = sit(table.ana)
    expect(roll_cards(ana)).to_have_count(PAGE)
    tap(ana, "Show earlier")
    expect(roll_cards(ana)).to_have_count(PAGE + 5)
    expect(ana.get_by_role("button", name="Show earlier")).to_be_hidden()
