"""Between game nights, in a real browser against a real server."""

import csv
import re

import pytest
from playwright.sync_api import expect

from campaigns.models import Entry, NextSession, Note
from history.index import index_campaign
from history.log_csv import BATCH
from tests.browser.driving import flaws, live, tap
from tests.support.geoza import ROLL_A, GeozaTable
from tests.support.history_scene import HistoryScene
from tests.support.scene import picture


@pytest.fixture
def table(transactional_db):
    return GeozaTable()


def follow(page, name):
    page.get_by_role("link", name=name).click()


def in_zone(zone):
    def before(page):
        page.context.new_cdp_session(page).send("Emulation.setTimezoneOverride", {"timezoneId": zone})

    return before


def test_a_session_is_planned_in_one_zone_and_read_in_another(table, visit):
    guide = visit(table.guide, table.url("campaign-home"), before=in_zone("Europe/Berlin"))
    follow(guide, "Plan the next session")
    guide.get_by_label("When").fill("2037-07-04T19:30")
    tap(guide, "Save the plan")
    follow(guide, "Change")
    expect(guide.get_by_label("When")).to_have_value("2037-07-04T19:30")
    assert NextSession.objects.get().starts_at.isoformat() == "2037-07-04T17:30:00+00:00"

    ana = visit(table.ana, table.url("campaign-home"), before=in_zone("Asia/Tokyo"))
    expect(ana.locator(".next time")).to_contain_text(re.compile("Sunday, July 5.*2:30"))
    tap(ana, "I'm coming")
    expect(ana.get_by_text("Coming: Ana")).to_be_visible()


def test_a_recap_is_drafted_edited_published_and_copied(table, visit):
    table.open_session()
    table.award(table.ilse, "xp", 2)
    table.end_session()
    guide = visit(table.guide, table.url("campaign-home"))
    follow(guide, "Publish the recap of Session 1")
    text = guide.get_by_label("Recap", exact=True)
    text.fill(f"We **lived**.\n\n{text.input_value()}")
    tap(guide, "Preview")
    expect(guide.locator("#preview strong")).to_have_text("lived")
    tap(guide, "Publish")
    expect(guide.get_by_text("The recap is published.")).to_be_visible()

    ana = visit(table.ana, table.url("campaign-home"))
    follow(ana, "Read the whole recap")
    tap(ana, "Copy")
    ana.goto(table.url("new-note"))
    ana.get_by_label("Text").press("Control+v")
    expect(ana.get_by_label("Text")).to_have_value(
        re.compile(r"^# Session 1\s+We \*\*lived.*gains 2 XP", re.S)
    )


def test_a_handout_reaches_an_open_table(table, visit):
    ana = live(visit(table.ana, table.url("table")))
    guide = visit(table.guide, table.url("new-note"))
    guide.get_by_label("Title").fill("The letter")
    guide.get_by_label("Text").fill("Turn *back*.")
    guide.get_by_text("The picture at its head").click()
    drawn = {"name": "map.png", "mimeType": "image/png", "buffer": picture().read()}
    guide.get_by_label("A face, a scene or a letter").set_input_files(drawn)
    tap(guide, "Save the page")
    tap(guide, "Reveal it to the table")
    tap(guide, "Reveal it")
    tap(ana, "Read The letter")
    expect(ana.get_by_role("dialog")).to_contain_text("Turn back.")
    expect(ana.get_by_role("img", name="The letter")).to_have_js_property("naturalWidth", 40)
    assert flaws(ana) == []


def test_a_question_is_asked_in_the_sites_dialog_and_only_yes_acts(table, visit):
    table.ana.do(table.url("new-note"), title="Stores", readers="private")
    page = visit(table.ana, Note.objects.get().url("journal-note"))
    question, posts = page.get_by_role("alertdialog", name="Delete the page?"), []
    page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    for decline in (
        lambda: tap(question, "Cancel"),
        lambda: page.keyboard.press("Escape"),
        lambda: page.keyboard.press("Enter"),
        lambda: page.mouse.click(5, 5),
    ):
        tap(page, "Delete")
        expect(question).to_contain_text("It can be brought back")
        decline()
        expect(question).to_be_hidden()
        expect(page.get_by_role("button", name="Delete")).to_be_focused()
    page.get_by_role("button", name="Delete").dblclick()
    expect(question).to_be_visible()
    assert (flaws(page), posts) == ([], [])
    tap(question, "Delete the page")
    expect(page.get_by_role("heading", name="Deleted pages")).to_be_visible()
    assert (len(posts), Note.objects.filter(deleted_at=None).count()) == (1, 0)


def test_a_clash_keeps_both_texts_until_one_is_chosen(table, visit):
    table.ana.do(table.url("new-note"), title="Stores", text="Rope", readers="shared")
    ana, ben = (visit(person, Note.objects.get().url("edit-note")) for person in (table.ana, table.ben))
    for page, text in ((ana, "Rope, oil"), (ben, "Rope, salt")):
        page.get_by_label("Text", exact=True).fill(text)
        tap(page, "Save the page")
        expect(ana.get_by_role("heading", name="Stores")).to_be_visible()
    expect(ben.get_by_label("The saved text")).to_have_value("Rope, oil")
    expect(ben.get_by_label("Text", exact=True)).to_have_value("Rope, salt")
    assert flaws(ben) == []
    ben.get_by_label("Text", exact=True).fill("Rope, oil, salt")
    tap(ben, "Replace the saved text")
    expect(ben.locator(".written")).to_have_text("Rope, oil, salt")


def test_a_long_log_is_filtered_and_downloads_whole(table, visit):
    table.roll(table.ana, table.ilse, **ROLL_A)
    campaign, seat, count = table.campaign, table.ana.seat, 3 * BATCH
    Entry.objects.bulk_create(
        Entry(
            campaign=campaign,
            number=campaign.revision + 1 + n,
            actor=seat,
            owner=seat,
            kind="note",
            text=f"Clue {n}",
            data={"who": "Ana"},
        )
        for n in range(count)
    )
    campaign.revision += count
    campaign.save()
    index_campaign(campaign)
    page = visit(table.ben, table.url("log"))
    page.get_by_text("Filters").click()
    page.get_by_label("Kind").select_option("Notes")
    expect(page.get_by_role("status")).to_contain_text(f"{count:,} found")
    with page.expect_download() as download:
        follow(page, "Download CSV")
    with download.value.path().open(encoding="utf-8-sig") as saved:
        assert [row["Text"] for row in csv.DictReader(saved)] == [f"Clue {n}" for n in range(count)]


def test_the_odds_follow_what_is_typed(table, visit):
    page = visit(table.ana, table.url("odds"))
    page.get_by_label("Dice").fill("99")
    expect(page.get_by_role("alert")).to_contain_text("from 1 to 30")
    page.get_by_label("Dice").fill("1")
    expect(page.get_by_role("status")).to_contain_text("60.0% to succeed")
    expect(page.get_by_role("alert")).to_have_count(0)


@pytest.mark.parametrize("look", [{}, {"laptop": True, "dark": True}], ids=["phone", "dim laptop"])
def test_the_pages_have_no_flaws(transactional_db, visit, look):
    scene = HistoryScene()
    paths = [scene.url(name) for name in ("campaign-home", "sessions", "log", "odds", "journal", "discord")]
    paths += [scene.url(name, 1) for name in ("recap", "edit-recap", "edit-session")]
    paths += [scene.note.url("edit-note"), f"{scene.url('dice')}?persona={scene.ilse.pk}"]
    page = visit(scene.guide, paths[0], **look)
    for path in paths:
        assert page.goto(path).ok
        assert flaws(page) == [], path
