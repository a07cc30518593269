"""Writing, linking and revealing, by thumb."""

import pytest
from playwright.sync_api import expect

from campaigns.models import Note
from journal.passages import as_seen
from tests.browser.driving import flaws, live, tap
from tests.support.geoza import GeozaTable
from tests.support.journal import write
from tests.support.people import fresh
from tests.support.scene import picture


def test_a_page_is_written_with_a_completed_link_a_secret_and_a_picture(visit):
    table = GeozaTable()
    write(table.guide, "Harrow Mill")
    page = visit(table.guide, table.url("new-note"), iphone=True)
    page.get_by_label("Title").fill("Odo")
    text = page.get_by_label("Text")
    text.press_sequentially("He keeps ")
    tap(page, "Link")
    text.press_sequentially("mil")
    page.get_by_role("group", name="Pages to link to").get_by_role("button").tap()
    page.keyboard.type(".")
    tap(page, "Secret")
    page.keyboard.type("He spies.\n\nFor the Duke.\n\n\nHe is old.")
    upload = {"name": "odo.png", "mimeType": "image/png", "buffer": picture().read()}
    page.get_by_label("Picture", exact=True).set_input_files(upload)
    written = (
        "He keeps [[Harrow Mill]].\n\n> [!secret]\n> He spies.\n> \n> For the Duke.\n\nHe is old.\n\n![["
    )
    page.wait_for_function("() => document.getElementById('text').value.endsWith('.jpg]]')")
    assert text.input_value().startswith(written)
    tap(page, "Preview")
    expect(page.locator("#preview .secret-passage")).to_contain_text("For the Duke.")
    assert flaws(page) == []

    # The draft outlives its tab.
    context = page.context
    page.close()
    page = context.new_page()
    page.goto(table.url("new-note"))
    tap(page, "Save the page")
    expect(page.get_by_role("heading", name="Odo")).to_be_visible()
    expect(page.locator(".written img")).to_have_js_property("complete", True)
    assert page.locator(".written img").evaluate("(image) => image.naturalWidth") > 0
    assert "For the Duke" in Note.objects.get(title="Odo").text


def test_a_secret_is_revealed_in_two_taps_over_the_table_and_taken_back(visit):
    table = GeozaTable()
    table.seat_party()
    write(table.guide, "Harrow Mill", text="By the [[Ford]].\n\n> [!secret] The heir lives")
    frames = []

    def listen(page):
        page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))

    guide, ana = (live(visit(person, table.url("table"))) for person in (table.guide, table.ana))
    ben = live(visit(table.ben, table.url("table"), before=listen))
    tap(ben, "More")
    ben.get_by_label("A note for the table").press_sequentially("To [[har")
    expect(ben.get_by_role("group", name="Pages to link to")).to_be_visible()
    ben.keyboard.press("Enter")
    ben.keyboard.press("Enter")

    guide.get_by_role("log").get_by_role("link", name="Harrow Mill").click()
    dialog = guide.get_by_role("dialog")
    dialog.get_by_text("Reveal", exact=True).click()
    tap(dialog, "To Ilse")
    expect(ana.get_by_role("log")).to_contain_text("The heir lives")
    expect(dialog).to_contain_text("Ilse learned this")
    expect(dialog.get_by_role("button", name="To Bran")).to_be_visible()
    assert flaws(guide) == flaws(ana) == []

    tap(dialog, "Take back from Ilse")
    expect(ana.get_by_role("log")).not_to_contain_text("The heir lives")
    dialog.get_by_role("link", name="Ford").click()
    expect(dialog.get_by_role("link", name="Write this page")).to_be_visible()
    assert guide.url.endswith(table.url("table"))
    assert "Harrow Mill" in "".join(frames)
    assert "heir" not in "".join(frames) + ben.content()


def test_an_emptied_page_is_restored_from_its_history(visit):
    table = GeozaTable()
    purse = write(table.ana, "Purse", text="Rope and oil")
    page = visit(table.ben, purse.url("edit-note"))
    page.get_by_label("Text").fill("")
    tap(page, "Save the page")
    page.get_by_role("link", name="History").click()
    tap(page, "Restore")
    expect(page.locator(".written")).to_have_text("Rope and oil")
    assert fresh(purse).text == "Rope and oil"


def test_a_second_tap_on_a_persona_tells_nobody_else(visit):
    table = GeozaTable()
    table.seat_party()
    page = visit(table.guide, write(table.guide, text="> [!secret] The heir lives").url("journal-note"))
    page.get_by_text("Reveal", exact=True).click()
    buttons = page.locator(".secret-foot .chips button")
    before = [button.bounding_box() for button in buttons.all()]
    tap(page, "To Ilse")
    expect(page.get_by_role("button", name="To Ilse")).to_be_disabled()
    assert [button.bounding_box() for button in buttons.all()] == before


@pytest.mark.parametrize(
    ("after", "action"),
    [("Two.", "paste"), ("Two.", "Secret"), ("Two.\n", "Enter"), ("Three.", "paste"), ("Three.", "picture")],
)
def test_nothing_that_is_done_inside_a_secret_lets_words_out_of_it(visit, after, action):
    table, typed = GeozaTable(), "Open.\n\n> [!secret]\n> One. Two.\nThree. Four.\n\nOpen too."
    page = visit(table.guide, write(table.guide, text=typed).url("edit-note"))
    text = page.get_by_label("Text")
    opened = text.input_value()
    text.focus()
    text.evaluate("(field, at) => field.setSelectionRange(at, at)", opened.index(after) + len(after))
    upload = {"name": "odo.png", "mimeType": "image/png", "buffer": picture().read()}
    {
        "paste": lambda: page.keyboard.insert_text("Five.\n\nSix."),
        "Secret": lambda: tap(page, "Secret"),
        "Enter": lambda: page.keyboard.press("Enter"),
        "picture": lambda: page.get_by_label("Picture", exact=True).set_input_files(upload),
    }[action]()
    expect(text).not_to_have_value(opened)
    assert as_seen(text.input_value()) == "Open.\n\nOpen too."
    page.keyboard.press("Control+z")
    expect(text).to_have_value(opened)
