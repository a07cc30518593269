"""The search box in the header."""

from playwright.sync_api import expect

from tests.browser.driving import flaws, live, sideways, tap
from tests.support.geoza import GeozaTable
from tests.support.journal import write


def box(page):
    return page.get_by_role("searchbox", name="Search the campaign")


def hit(page, name):
    return page.locator(".finder").get_by_role("link", name=name)


def test_at_the_table_a_page_opens_over_it_and_nothing_typed_is_lost(visit):
    table = GeozaTable()
    write(table.guide, "Old Mill", text="Its wheel turns at night.")
    write(table.guide, "Mill race")
    table.ben.do(table.url("table-note"), text="To the mill!")
    page = live(visit(table.ana, table.url("table"), laptop=True, dark=True))
    talk = page.get_by_placeholder("A note for the table")
    talk.press_sequentially("half/a thought")
    page.keyboard.press("Control+k")
    page.keyboard.type("mill")
    expect(hit(page, "To the mill!")).to_be_visible()
    assert flaws(page) == []
    for key in ("Enter", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("dialog")).to_contain_text("Its wheel turns")
    tap(page, "Put it down")
    expect(hit(page, "Old Mill")).to_be_focused()
    with page.context.expect_page() as elsewhere:
        hit(page, "To the mill!").click()
    expect(elsewhere.value.get_by_role("log")).to_contain_text("To the mill!")
    page.keyboard.press("Escape")
    expect(hit(page, "Old Mill")).to_be_hidden()
    expect(talk).to_be_focused()
    expect(talk).to_have_value("half/a thought")


def test_a_slow_answer_never_replaces_a_newer_one_and_a_lost_one_is_told(visit):
    table, held = GeozaTable(), []
    write(table.guide, "Mill")
    write(table.guide, "Mire")
    page = visit(table.ana, table.url("journal"))
    page.route("**/search/?q=mil&*", lambda route: held.append(route))
    with page.expect_request("**/search/?q=mil&*"):
        box(page).fill("mil")
    box(page).fill("mire")
    expect(hit(page, "Mire")).to_be_visible()
    held[0].fulfill(body=table.ana.get(table.url("search"), q="mil", part="first").text)
    page.wait_for_timeout(200)
    expect(hit(page, "Mill")).to_be_hidden()
    box(page).fill("xyzzy")
    expect(page.locator(".finder")).to_contain_text("Nothing matches.")
    page.route("**/search/?q=lost&*", lambda route: route.abort())
    box(page).fill("lost")
    expect(page.locator(".finder")).to_contain_text("got no answer")


def test_it_fits_the_bar_at_every_width_and_has_a_page_of_its_own(visit):
    table = GeozaTable()
    page = visit(table.guide, table.url("rules"))
    for width in (1280, 1200, 960, 360):
        page.set_viewport_size({"width": width, "height": 720})
        assert page.locator(".bar").bounding_box()["height"] == 47
        assert min(box(page).bounding_box()[side] for side in ("width", "height")) >= 44
        assert sideways(page) == []
    page.keyboard.press("/")
    page.keyboard.type("somatype")
    expect(hit(page, "Body")).to_be_visible()
    assert flaws(page) == []
    hit(page, "Body").click()
    expect(page.get_by_role("heading", name="Body")).to_be_in_viewport()
    box(page).click()
    tap(page, "Close the search")
    expect(page.get_by_role("button", name="Close the search")).to_be_hidden()
    box(page).fill("dodge")
    page.keyboard.press("Enter")
    expect(page.get_by_role("main").get_by_role("region", name="Library")).to_contain_text("Dodge")
    assert flaws(page) == []


def test_the_logs_skills_are_listed_once_its_filters_are_opened(visit):
    table = GeozaTable()
    table.roll(table.ana, table.ilse, test="skill|dodge")
    page = visit(table.ben, table.url("log"))
    page.get_by_text("Filters", exact=True).click()
    page.get_by_label("Skill").select_option("Dodge")
    expect(page.get_by_role("status")).to_contain_text("1 found")
    expect(page.get_by_label("Skill")).to_have_value("Dodge")
