"""The builder, notes and advancement in a browser."""

from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.driving import flaws, tap
from tests.browser.targets import small_targets
from tests.support.people import fresh
from toolkit.text import digest_of

STEPS = ("concept", "heritage", "vocations", "attributes", "skills", "aspects", "body", "notes", "review")


def onward(page, title):
    page.get_by_role("link", name=f"Next: {title}").click()
    expect(page.get_by_role("heading", level=1)).to_have_text(title)


def expect_left(page, points):
    expect(page.locator(".balance .left b")).to_have_text(str(points))


def test_a_new_player_builds_a_legal_persona_on_a_phone(visit, table):
    page = visit(table.ana, table.url("personas"))
    errors = []
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    page.get_by_label("Name of a new persona").fill("Tamsin")
    tap(page, "Start building")
    page.get_by_label("Who are they").fill("A runaway clerk")
    page.get_by_label("Age").fill("20")
    onward(page, "Heritage")
    tap(page, "Choose Telrakan")
    page.get_by_label("subject of Lore").fill("Hill")
    page.get_by_label("subject of Language").fill("Telrakan")
    page.get_by_role("button", name="Wilderness 3").click()
    onward(page, "Vocations")
    tap(page, "Take Scout")
    onward(page, "Attributes")
    tap(page, "Raise Coordination")
    expect_left(page, 85)
    onward(page, "Skills")
    tap(page, "Raise Swords", click_count=3)
    expect_left(page, 79)
    page.get_by_label("Subject of Craft").fill("Ink")
    tap(page, "Add Craft, 2 DP")
    expect_left(page, 77)
    page.locator("summary", has_text="Archery").click()
    page.get_by_label("New Specialization of Archery").fill("Horseback")
    page.keyboard.press("Enter")
    onward(page, "Aspects")
    tap(page, "Raise Child of Legend")
    onward(page, "Renown and body")
    page.get_by_label("Height", exact=True).select_option("7")
    expect(page.locator(".numbers")).to_contain_text("169 lb")
    onward(page, "Gear and notes")
    picture = BytesIO()
    Image.new("RGB", (40, 50), "teal").save(picture, "PNG")
    page.get_by_label("Portrait").set_input_files(
        {"name": "me.png", "mimeType": "image/png", "buffer": picture.getvalue()}
    )
    expect(page.locator("img.portrait")).to_be_visible()
    page.get_by_label("Gear", exact=True).fill("A pen")
    onward(page, "Review")
    expect_left(page, 69)
    tap(page, "Finish and play")

    expect(page.get_by_role("button", name="Roll Swords")).to_be_attached()
    tamsin = table.campaign.personas.get()
    assert (tamsin.status, tamsin.gear, tamsin.build.concept) == ("ready", "A pen", "A runaway clerk")
    assert tamsin.points["myth"] == 4
    assert errors == []


def test_a_refusal_is_beside_its_control_and_keeps_what_was_typed(visit, table):
    page = visit(table.ana, table.draft(table.ana).url("step", "attributes"))
    page.get_by_text("Type in a sheet from paper").click()
    typed = page.get_by_label("Attributes", exact=True)
    typed.fill("Physique 8\nLuck 4")
    page.get_by_label("Aria scale").check()
    tap(page, "Set these ratings")
    expect(page.locator("#type-in").get_by_role("alert")).to_contain_text("Luck is not an Attribute")
    expect(typed).to_have_value("Physique 8\nLuck 4")
    typed.fill("Physique 8")
    tap(page, "Set these ratings")
    expect(page.locator("#row-Physique")).to_contain_text("4 dice")


def test_a_search_survives_a_purchase(visit, table):
    page = visit(table.ana, table.draft(table.ana).url("step", "skills"))
    page.get_by_label("Search skills").fill("swo")
    expect(page.locator("#others > li")).to_have_count(1)
    tap(page, "Raise Swords")
    expect_left(page, 138)
    expect(page.locator("#others > li")).to_have_count(1)


def test_two_tabs_keep_different_edits_and_report_a_clash(visit, table):
    draft = table.draft(table.ana)
    skills, one, two = (visit(table.ana, draft.url("step", step)) for step in ("skills", "notes", "notes"))
    tap(skills, "Raise Dodge")
    expect_left(skills, 138)
    one.get_by_label("Notes", exact=True).fill("From the phone")
    tap(one, "Save notes")
    expect(one.locator("#notes-form")).to_contain_text("Saved.")
    assert (fresh(draft).sheet.bill.left, fresh(draft).notes) == (138, "From the phone")

    note = two.get_by_label("Notes", exact=True)
    note.fill("From the laptop")
    tap(two, "Save notes")
    expect(two.get_by_role("alert")).to_contain_text("From the phone")
    expect(note).to_have_value("From the laptop")
    # Leaving the box saves it, and so does the tap. The second must not pass for an answer to the clash.
    with two.expect_response("**/notes/"):
        two.locator("#notes-form").dispatch_event("submit")
    assert fresh(draft).notes == "From the phone"

    note.fill("From the phone and the laptop")
    tap(two, "Replace the saved text")
    expect(two.locator("#notes-form")).to_contain_text("Saved.")
    assert fresh(draft).notes == "From the phone and the laptop"


def test_a_clash_stops_the_link_that_would_leave_it_behind(visit, table):
    draft = table.draft(table.ana)
    page = visit(table.ana, draft.url("step", "notes"))
    table.ana.do(draft.url("notes"), field="gear", text="A rope", opened_digest=digest_of(""))
    page.get_by_label("Gear", exact=True).fill("A lamp")
    page.get_by_role("link", name="Next: Review").click()
    expect(page.get_by_role("alert")).to_contain_text("A rope")
    tap(page, "Replace the saved text")
    expect(page.locator("#gear-form")).to_contain_text("Saved.")
    assert (fresh(draft).gear, page.url.endswith("/notes/")) == ("A lamp", True)


def test_the_sheet_is_safe_from_taps_and_advancement_is_a_mode_of_its_own(visit, table):
    table.award(table.ilse, "xp", 5)
    page, revision = visit(table.ana, table.ilse.url("sheet")), table.campaign.revision
    for row in page.locator(".explained summary").all():
        row.click()
    assert table.campaign.revision == revision
    page.get_by_role("link", name="Advance").click()
    tap(page, "Raise Dodge for 2 XP")
    expect_left(page, 3)
    tap(page, "Undo last")
    expect_left(page, 5)


@pytest.mark.parametrize("options", [{}, {"laptop": True, "dark": True}], ids=["phone", "dim laptop"])
def test_the_pages_have_no_flaws(visit, table, options):
    draft = table.edit(table.ana, table.draft(table.ana, "W" * 80, "telrakan"), "vocation", vocation="thief")
    waiting = table.playing(table.ana, "Giant", attributes="Physique 6")
    paths = [draft.url("step", step) for step in STEPS]
    paths += [waiting.url("sheet"), *(table.ilse.url(name) for name in ("advancement", "history", "notes"))]
    page = visit(table.guide, paths[0], **options)
    for path in paths:
        page.goto(path)
        assert flaws(page) + small_targets(page) == [], path


def test_a_templates_questions_come_into_view_and_review_leads_back_to_them(visit, table):
    page = visit(table.ana, table.draft(table.ana).url("step", "heritage"))
    tap(page, "Choose Telrakan")
    last_pick = page.get_by_role("button", name="Wilderness 3")
    expect(last_pick).to_be_in_viewport(ratio=1)
    box = last_pick.bounding_box()
    assert box["y"] + box["height"] < page.locator(".onward").bounding_box()["y"]
    page.get_by_role("link", name="Review").click()
    page.get_by_role("link", name="Make the choices for Telrakan").click()
    expect(last_pick).to_be_in_viewport(ratio=1)
