"""From the Print page to paper, and back."""

from urllib.parse import urlsplit

import pytest
from django.conf import settings
from playwright.sync_api import expect

from tests.browser.driving import flaws, tap
from tests.support.geoza import GeozaTable
from tests.support.paper import return_address
from tests.support.people import fresh


@pytest.mark.skipif(bool(settings.REDIS_URL), reason="The shared Celery worker cannot see the test database.")
def test_a_job_survives_a_reload_and_ends_in_a_link(visit):
    table = GeozaTable()
    table.playing(table.ana, "Ilse")
    page = visit(table.guide, table.url("print"), laptop=True, dark=True)
    tap(page.get_by_role("form", name="Chronicle"), "Make the PDF")
    expect(page.get_by_role("alert")).to_contain_text("published none")
    assert flaws(page) == []

    page = visit(table.ana, table.url("print"))
    tap(page.get_by_role("form", name="Party booklet"), "Make the PDF")
    page.wait_for_url("**/jobs/*/")
    page.reload()
    assert flaws(page) == []
    expect(page.get_by_role("link", name="Open the PDF")).to_be_visible(timeout=90_000)


def test_a_scanned_code_takes_pencil_marks(visit):
    table = GeozaTable()
    page = visit(table.ana, urlsplit(return_address(table.ana, table.ilse)).path)
    page.get_by_label("Myth Points spent").fill("4")
    tap(page, "Enter the marks")
    expect(page.get_by_role("alert")).to_contain_text("only 3 Myth Points")
    page.get_by_label("Myth Points spent").fill("2")
    tap(page, "Enter the marks")
    expect(page.get_by_text("Already entered since it was printed")).to_be_visible()
    assert fresh(table.ilse).points["myth"] == 1
    assert flaws(page) == []


def test_the_page_for_a_browser_to_print_needs_no_inline_style(visit):
    table, complaints = GeozaTable(), []
    page = visit(
        table.ana,
        table.ilse.url("sheet-options"),
        before=lambda page: page.on("console", lambda message: complaints.append(message.text)),
    )
    assert flaws(page) == []
    tap(page, "Print from the browser")
    expect(page.get_by_role("heading", name="Ilse")).to_be_visible()
    assert complaints == []
