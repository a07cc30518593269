"""Typed words outlast Next, a closed tab and a sign-out, on a phone that has no `beforeunload`."""

import re

import pytest
from django.conf import settings
from playwright.sync_api import expect

from tests.browser.driving import flaws, live, roll_cards, tap
from tests.browser.phones import hold_up, lose_the_answer, slow_down, touch
from tests.support.geoza import ROLL_A
from tests.support.people import fresh
from toolkit.text import digest_of

BACK = "Your unsaved draft is back."


@pytest.fixture
def phone(visit):
    return lambda person, path, **options: visit(person, path, iphone=True, **options)


def reopened(page):
    again, address = page.context.new_page(), page.url
    page.close()
    again.goto(address)
    return again


def hand_to(page, person):
    name = settings.SESSION_COOKIE_NAME
    site = page.evaluate("location.origin")
    page.context.add_cookies([{"name": name, "value": person.client.cookies[name].value, "url": site}])
    page.reload()


def expect_no_drafts(page):
    page.wait_for_function("() => !Object.keys(localStorage).some((name) => name.startsWith('draft'))")


def test_next_sets_a_typed_sheet_and_stays_if_it_is_refused(phone, table):
    draft = table.draft(table.ana)
    page = phone(table.ana, draft.url("step", "attributes"))
    page.get_by_text("Type in a sheet from paper").click()
    typed, onward = page.get_by_label("Attributes", exact=True), page.get_by_role("link", name="Next: Skills")
    typed.fill("Luck 4")
    onward.click()
    expect(page.get_by_role("alert")).to_contain_text("Luck is not an Attribute")
    typed.fill("Physique 4")
    onward.click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Skills")
    assert fresh(draft).sheet.pool("Physique") == 4
    expect_no_drafts(page)


@pytest.mark.parametrize(("way_out", "taps"), [("Next", 5), ("Campaigns", 3)])
def test_a_way_out_waits_for_queued_taps(phone, table, way_out, taps):
    draft = table.draft(table.ana)
    page = phone(table.ana, draft.url("step", "skills"))
    slow_down(page, 500)
    touch(page.get_by_role("button", name="Raise Swords"), times=taps, apart=0.1)
    if way_out == "Campaigns":
        page.get_by_role("button", name="Menu").dispatch_event("click")
    page.get_by_role("link", name=way_out).dispatch_event("click")
    page.wait_for_url(lambda address: "/skills/" not in address)
    assert fresh(draft).sheet.bill.left == 140 - 2 * taps


def test_a_new_notes_draft_is_its_writers_alone_and_goes_once_saved(phone, table, server):
    page = phone(table.guide, table.url("new-note"))
    page.get_by_label("Title").fill("The duke")
    page.get_by_label("Text", exact=True).fill("He is the masked one.")
    page.get_by_label("Only me").check()
    page = reopened(page)
    hand_to(page, table.ana)
    expect(page.get_by_label("Text", exact=True)).to_be_empty()
    hand_to(page, table.guide)
    expect(page.get_by_text(BACK)).to_be_visible()
    assert not flaws(page)
    lose_the_answer(page, server, "**/journal/new/")
    tap(page, "Save the page")
    expect(page.get_by_role("heading", level=1)).to_have_text("The duke")
    note = table.campaign.notes.get()
    assert (note.text, note.readers) == ("He is the masked one.", "private")
    expect_no_drafts(page)


def test_a_recaps_draft_still_clashes_with_a_newer_text_and_can_be_discarded(phone, table):
    table.open_session()
    path = table.url("edit-recap", 1)
    page = phone(table.guide, path)
    page.get_by_label("Recap").fill("From the phone")
    table.guide.do(path, text="From the laptop", opened_digest=digest_of(""))
    page = reopened(page)
    expect(page.get_by_label("Recap")).to_have_value("From the phone")
    tap(page, "Save as a draft")
    expect(page.get_by_label("The saved text")).to_have_value("From the laptop")
    page.reload()
    tap(page, "Discard")
    expect(page.get_by_label("Recap")).to_have_value("From the laptop")
    expect_no_drafts(page)


def test_a_personas_note_is_kept_offline_but_not_shown_in_view_as(phone, table):
    page = phone(table.guide, table.ilse.url("notes"))
    page.context.set_offline(True)
    page.get_by_label("Private notes", exact=True).fill("She is the heir")
    # Or closing the page would save it, just as the network comes back.
    page.get_by_label("Private notes", exact=True).blur()
    expect(page.get_by_role("alert")).to_contain_text("nothing is confirmed")
    context = page.context
    page.close()
    context.set_offline(False)
    page = context.new_page()
    page.goto(f"/as/{table.ana.seat.pk}{table.ilse.url('notes')}")
    expect(page.get_by_label("Private notes", exact=True)).to_be_empty()
    page.goto(table.ilse.url("notes"))
    tap(page, "Save private notes")
    expect_no_drafts(page)
    expect(page.get_by_label("Private notes", exact=True)).to_have_value("She is the heir")
    assert fresh(table.ilse).private_notes == "She is the heir"


def test_the_tables_boxes_keep_their_words(phone, table):
    table.open_session()
    table.roll(table.ana, table.ilse, **ROLL_A)
    page = live(phone(table.ana, table.url("table"), laptop=True))
    page.get_by_role("button", name="Spend 1 Myth").click()
    page.get_by_label("What did fate do?").fill("A gull cried")
    page.get_by_label("A note for the table").fill("We ride")
    page = reopened(page)
    expect(page.get_by_text(BACK)).to_have_count(2)
    tap(page, "Tell")
    expect(roll_cards(page)).to_contain_text("“A gull cried”")
    tap(page, "Post")
    expect(page.get_by_role("log")).to_contain_text("We ride")
    expect(page.get_by_label("A note for the table")).to_be_empty()
    expect(page.get_by_text(BACK)).to_have_count(0)
    expect_no_drafts(page)


def test_a_stat_block_outlasts_its_dialog(phone, table):
    page = phone(table.guide, table.url("table"))
    tap(page, "NPCs")
    tap(page, "New NPC")
    page.get_by_role("dialog").get_by_label("Name", exact=True).fill("Bandit")
    page.get_by_label("Ratings").fill("Swords 5")
    tap(page, "Close")
    tap(page, "New NPC")
    expect(page.get_by_label("Ratings")).to_have_value("Swords 5")
    tap(page, "Add")
    expect_no_drafts(page)
    assert table.campaign.personas.get().name == "Bandit"


def test_a_library_items_draft_shows_what_it_would_replace(phone, visit, table):
    page = phone(table.guide, table.url("shelf", "skills"))
    page.get_by_role("link", name=re.compile("Swords")).click()
    page.get_by_label("Description").fill("Long blades")
    laptop = visit(table.guide, page.url)
    laptop.get_by_label("Description").fill("Any blade")
    tap(laptop, "Save")
    expect(laptop.get_by_text("Swords is saved.")).to_be_visible()
    expect_no_drafts(laptop)
    page = reopened(page)
    expect(page.get_by_label("Description")).to_have_value("Long blades")
    expect(page.get_by_text(BACK)).to_contain_text("Any blade")
    tap(page, "Save")
    expect(page.get_by_role("alert")).to_contain_text("edited elsewhere")
    expect(page.get_by_label("Description")).to_have_value("Long blades")


def new_note(page, words):
    page.get_by_label("Title").fill(words)
    page.get_by_label("Text", exact=True).fill(words)
    return page.get_by_label("Text", exact=True)


def test_a_retry_after_a_reload_keeps_the_words_that_clash(phone, table, server):
    table.ana.do(table.url("new-note"), title="Plan", text="First", readers="shared")
    note = table.campaign.notes.get()
    page, path = phone(table.guide, note.url("edit-note")), note.url("edit-note")
    box = new_note(page, "Mine")
    hold_up(page, server, f"**{path}")
    tap(page, "Save the page")
    expect(page.get_by_role("alert")).to_contain_text("nothing is confirmed")
    table.ana.do(path, title="Plan", text="Ana's", readers="shared", opened_digest=note.digest)
    page.reload()
    with page.expect_navigation():
        tap(page, "Try again")
    expect(page.get_by_text(BACK)).to_contain_text("has changed since")
    expect(box).to_have_value("Mine")


@pytest.mark.parametrize("first_try", [hold_up, lose_the_answer])
def test_words_added_after_an_unanswered_save(phone, table, server, first_try):
    page = phone(table.ana, table.url("new-note"))
    box = new_note(page, "Words")
    page.route("**/tries/*/", lambda route: route.abort())
    first_try(page, server, "**/journal/new/")
    tap(page, "Save the page")
    expect(page.get_by_role("alert")).to_contain_text("nothing is confirmed")
    box.fill("Words and more")
    box.tap()
    tap(page, "Save the page")
    if first_try is hold_up:
        expect(page.get_by_role("heading", level=1)).to_have_text("Words")
        expect_no_drafts(page)
    else:
        expect(page.get_by_role("alert")).to_contain_text("without your latest changes")
        expect(box).to_have_value("Words and more")
    assert table.campaign.notes.get().text == ("Words and more" if first_try is hold_up else "Words")


def test_two_new_notes_keep_a_draft_each(phone, table):
    one = phone(table.guide, table.url("new-note"))
    other = one.context.new_page()
    other.goto(one.url)
    box = new_note(one, "One")
    new_note(other, "Other")
    tap(other, "Save the page")
    expect(other.get_by_role("heading", level=1)).to_have_text("Other")
    one.reload()
    expect(box).to_have_value("One")


def test_next_sets_a_draft_that_came_back_and_not_what_was_set_before(phone, table):
    draft = table.draft(table.ana)
    page = phone(table.ana, draft.url("step", "attributes"))
    page.get_by_text("Type in a sheet from paper").click()
    page.get_by_label("Attributes", exact=True).fill("Physique 3")
    tap(page, "Set these ratings")
    expect(page.get_by_label("Attributes", exact=True)).to_have_value("")
    page.get_by_label("Skills", exact=True).fill("Dodge 3")
    page.reload()
    tap(page, "Raise Physique")
    page.get_by_role("link", name="Next: Skills").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Skills")
    ratings = {row.name: row.value for row in fresh(draft).sheet.rated.values()}
    assert (ratings["Physique"], ratings["Dodge"]) == (4, 3)


def test_an_edit_that_went_into_a_copy_is_no_draft_of_the_original(phone, table):
    page = phone(table.guide, table.url("shelf", "skills"))
    page.get_by_role("link", name=re.compile("Swords")).click()
    page.get_by_label("Description").fill("For the copy")
    with page.expect_navigation():
        tap(page, "Make a copy")
    expect_no_drafts(page)


def test_reword_leaves_a_half_typed_story(phone, table):
    table.open_session()
    roll = table.roll(table.ana, table.ilse, **ROLL_A)
    table.ana.do(table.spend_path(roll), points=1, already_spent=0)
    page = live(phone(table.ana, table.url("table")))
    page.get_by_label("What did fate do?").fill("Half typed")
    table.guide.do(table.url("geoza-story", roll.number), story="A gull cried")
    page.reload()
    tap(page, "Reword")
    expect(page.get_by_label("What did fate do?")).to_have_value("Half typed")
