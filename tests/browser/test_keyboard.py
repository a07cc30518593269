"""Playing with no pointer, and what a screen reader or a home screen is given."""

import re

from playwright.sync_api import expect

from tests.browser.driving import live, roll_cards

_FOCUSED_NAME = """() => {
  const focused = document.activeElement;
  return focused.ariaLabel ?? focused.labels?.[0]?.innerText ?? focused.innerText;
}"""


def reach(page, name):
    """Press Tab until the named control has the focus."""
    for _ in range(250):
        if page.evaluate("document.activeElement !== document.body") and re.match(
            name, page.evaluate(_FOCUSED_NAME)
        ):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {name}")


def press(page, name, *, opens=False):
    reach(page, name)
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_be_visible(visible=opens)


def test_a_whole_session_by_keyboard(visit, table):
    assert table.ilse.points
    guide, ana = (live(visit(person, table.url("table"), laptop=True)) for person in (table.guide, table.ana))
    press(guide, "Open a session", opens=True)
    press(guide, "Open the session")
    press(guide, "Difficulty", opens=True)
    reach(guide, "Or any number")
    guide.keyboard.type("9\n")
    expect(ana.locator(".status")).to_contain_text("Difficulty 9")

    press(ana, "Roll Dodge")
    expect(roll_cards(guide)).to_have_count(1)
    expect(ana.get_by_role("button", name="Roll Dodge")).to_be_focused()
    press(ana, "Options for Dodge", opens=True)
    press(ana, "Physical dice", opens=True)
    reach(ana, "What the 3 dice show")
    ana.keyboard.type("2 3 5\n")
    expect(roll_cards(ana).first).to_contain_text("Physical dice")
    press(ana, "Spend 1 Myth: Marginal Success")
    expect(roll_cards(guide).first).to_contain_text("raised it from Marginal Failure")

    press(guide, "Award to all", opens=True)
    press(guide, r"Award\s+XP")
    press(guide, "End session", opens=True)
    press(guide, "End the session")
    expect(ana.get_by_role("log")).to_contain_text(re.compile("Session 1 ends.*Ilse gains 1 XP", re.S))


def test_a_new_card_enters_the_live_region_once_and_is_then_left_alone(visit, table):
    assert table.ilse.points
    table.open_session()
    ana = live(visit(table.ana, table.url("table")))
    ana.evaluate("""() => {
      window.added = [];
      const ids = (change) => [...change.addedNodes].map((node) => node.id);
      const note = (changes) => added.push(...changes.flatMap(ids));
      new MutationObserver(note).observe(document.getElementById("log"), { childList: true, subtree: true });
    }""")
    # Its own answer, the socket and a catch-up all bring the same card.
    ana.get_by_role("button", name="Roll Dodge").click()
    expect(roll_cards(ana)).to_have_count(1)
    with ana.expect_response("**/updates/**"):
        ana.evaluate("document.dispatchEvent(new Event('table:redraw'))")
    assert ana.evaluate("added") == [roll_cards(ana).get_attribute("id")]


def test_the_browser_finds_what_a_home_screen_needs(visit, table):
    page = visit(table.ana, table.url("table"))
    found = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert (found["errors"], found["manifest"]["name"]) == ([], "Geoza Table")
    loads = "url => fetch(url).then(response => response.headers.get('content-type'))"
    assert [page.evaluate(loads, icon["url"]) for icon in found["manifest"]["icons"]] == ["image/png"] * 2
