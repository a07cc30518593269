"""A group moves its campaign, and people delete things, through the pages."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import flaws, live, tap
from tests.support.geoza import ROLL_A, GeozaTable


@pytest.mark.parametrize("look", [{"dark": True}, {"laptop": True}], ids=["phone", "laptop"])
def test_a_campaign_moves_and_a_player_reclaims_her_seat(visit, tmp_path, look):
    table = GeozaTable()
    table.roll(table.ana, table.ilse, **ROLL_A, secrecy="private")
    guide = visit(table.guide, table.url("seats"), **look)
    with guide.expect_download() as download:
        guide.get_by_role("link", name="Export the campaign").click()
    whole, cut = download.value.path(), tmp_path / "cut"
    cut.write_bytes(whole.read_bytes()[:2000])

    host = visit(table.outsider, "/", **look)
    host.get_by_text("Import a campaign").click()
    host.get_by_label("Campaign file").set_input_files(cut)
    tap(host, "Import")
    expect(host.get_by_role("alert")).to_contain_text("cut off")
    assert flaws(host) == []
    host.get_by_label("Campaign file").set_input_files(whole)
    tap(host, "Import")
    expect(host.get_by_text("The Salt Road is imported.")).to_be_visible()
    assert flaws(host) == []
    host.get_by_role("link", name="Link for Ana").click()
    link = host.get_by_role("textbox", name="Link").input_value()
    assert flaws(host) == []

    ana = visit(None, link, **look)
    assert flaws(ana) == []
    ana.get_by_label("Your name").fill("Ana B")
    ana.get_by_label("Password").fill("a long secret")
    tap(ana, "Take my seat")
    expect(ana.get_by_role("log")).to_contain_text("Private: roller and Mythguide")
    expect(ana.get_by_role("button", name="Roll Dodge")).to_be_visible()


def test_deleting_a_campaign_closes_its_open_tables_and_can_be_undone(visit):
    table = GeozaTable()
    ana, guide = live(visit(table.ana, table.url("table"))), visit(table.guide, table.url("seats"))
    guide.get_by_text("Delete the campaign").click()
    tap(guide, "Delete")
    expect(guide.get_by_role("alert")).to_contain_text("type its name")
    assert flaws(guide) == []
    guide.get_by_label("Type its name").fill("The Salt Road")
    tap(guide, "Delete")
    expect(guide.get_by_text("To be erased on")).to_be_visible()
    expect(ana.get_by_role("log")).to_have_count(0)
    assert flaws(guide) == []
    tap(guide, "Bring back The Salt Road")
    expect(guide.get_by_role("log")).to_contain_text("Marta brought the campaign back.")
