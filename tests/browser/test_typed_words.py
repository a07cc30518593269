"""Typed words outlast Next, a closed tab and a sign-out, on a phone that has no `beforeunload`."""

import re

import pytest
from django.conf import settings
from playwright.sync_api import expect

from campaigns.digests import digest_of
from tests.browser.driving import flaws, live, roll_cards, tap
from tests.browser.phones import lose_the_answer, slow_down, touch
from tests.support.geoza import ROLL_A
from tests.support.people import fresh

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
    tap(page, "Save the note")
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
