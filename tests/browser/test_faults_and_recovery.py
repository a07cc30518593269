"""What a player sees when the server cannot store an act, and the way back into an account."""

import psutil
import pytest
from django.db import connection
from playwright.sync_api import expect

from campaigns.models import User
from tests.browser.driving import flaws, live, roll_cards, tap
from tests.browser.phones import lose_the_answer
from tests.faults.disk import disk_full

needs_a_disk_to_fill = pytest.mark.skipif(
    connection.vendor != "sqlite" or not psutil.LINUX, reason="It limits the files of a server on SQLite."
)


@pytest.fixture
def ana(visit, table):
    assert table.ilse.status == "ready"
    return live(visit(table.ana, table.url("table")))


@needs_a_disk_to_fill
def test_with_the_disk_full_the_control_says_that_nothing_was_recorded(ana, table, server):
    with disk_full(server):
        tap(ana, "Roll Dodge")
        expect(ana.locator(".sheet-pane").get_by_role("alert")).to_contain_text("Nothing was recorded")
    assert not table.campaign.entries.filter(kind="test").exists()
    tap(ana, "Roll Dodge")
    expect(roll_cards(ana)).to_have_count(1)
    expect(ana.get_by_role("alert")).to_have_count(0)


@pytest.mark.parametrize(("status", "headers"), [(503, {"Geoza-Recorded": "nothing"}), (429, {})])
def test_a_retry_that_fails_does_not_deny_the_first_try(ana, table, server, status, headers):
    def refuse(route):
        route.fulfill(status=status, headers=headers, content_type="text/plain", body="Nothing was recorded.")

    ana.route("**/tries/*/", lambda route: route.abort())
    lose_the_answer(ana, server, "**/roll/")
    tap(ana, "Roll Dodge")
    expect(ana.get_by_role("alert")).to_contain_text("nothing is confirmed")
    ana.route("**/roll/", refuse, times=1)
    with ana.expect_event("requestfinished", lambda request: request.method == "POST"):
        tap(ana, "Roll Dodge")
    expect(ana.get_by_role("alert")).to_contain_text("nothing is confirmed")
    tap(ana, "Roll Dodge")
    expect(ana.get_by_role("alert")).to_contain_text("The first try did arrive")
    assert table.campaign.entries.filter(kind="test").count() == 1


def test_the_owner_helps_someone_back_in(visit, table):
    User.objects.filter(pk=table.guide.user.pk).update(is_owner=True)
    name = "Wolfeschlegelsteinhausenbergerdorffsenio"
    User.objects.create_user(name, "a forgotten password")
    owner = visit(table.guide, "/account/")
    owner.get_by_role("link", name="Help with a forgotten password").click()
    expect(owner.get_by_role("heading", level=1)).to_have_text("Forgotten passwords")
    assert not flaws(owner)
    tap(owner, f"Make a link for {name}")
    link = owner.get_by_label("Link", exact=True).input_value()
    assert not flaws(owner)

    returning = visit(None, link)
    assert not flaws(returning)
    returning.get_by_label("New password").fill("nine lamps at the ford")
    tap(returning, "Set my password")
    expect(returning.get_by_role("status")).to_contain_text("Your password is set")
