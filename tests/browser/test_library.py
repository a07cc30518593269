"""The library, spreadsheets and house rules in a browser."""

import pytest
from playwright.sync_api import expect

from games.geoza.library.library import Library
from tests.browser.driving import flaws, tap
from tests.browser.targets import small_targets
from tests.support.people import fresh


def test_the_guide_pastes_a_list_mends_a_row_and_imports_it(visit, table):
    ilse = table.ilse
    page = visit(table.guide, table.url("shelf", "skills"))
    page.get_by_role("link", name="Import").click()
    rows = "\n“Sailing” (U)\tCoordination\nThieves’ Cant\tLogic\nFoil\tStr"
    page.get_by_label("Paste rows").fill(rows)
    tap(page, "Preview")
    expect(page.get_by_role("alert")).to_contain_text("Row 4: “Str” under Rolls on could be Strength")
    expect(page.get_by_label("The rows")).to_have_value(rows)
    assert flaws(page) == []
    page.get_by_label("The rows").fill(rows + "ength")
    tap(page, "Preview again")
    tap(page, "Import 3 skills")

    expect(page.locator("section", has_text="Ilse")).to_contain_text("Sailing")
    assert flaws(page) + small_targets(page) == []
    assert "sailing" not in fresh(ilse).build.skills
    tap(page, "Accept for Ilse")
    expect(page.get_by_role("status")).to_have_text("Accepted.")
    assert fresh(ilse).build.skills["sailing"].untrained


def test_a_downloaded_shelf_is_uploaded_unchanged(visit, table):
    page = visit(table.guide, table.url("import", "aspects"), laptop=True)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download this shelf").click()
    page.get_by_label("Or choose").set_input_files(download.value.path())
    tap(page, "Preview")
    expect(page.get_by_label("Preview")).to_contain_text("The library already has all of this.")


def test_the_guide_writes_a_heritage_and_hides_it(visit, table):
    page = visit(table.guide, table.url("new-item", "heritages"))
    page.get_by_label("Name", exact=True).fill("Plainsfolk")
    page.get_by_label("Skills", exact=True).fill("Riding 3\nFlying 2")
    tap(page, "Save")
    expect(page.locator(".field", has=page.get_by_label("Skills", exact=True))).to_contain_text(
        "“Flying” is not"
    )
    page.get_by_label("Skills", exact=True).fill("Riding 3 or Tracking 3")
    tap(page, "Save")
    page.get_by_role("link", name="Plainsfolk").click()
    tap(page, "Hide from players")
    expect(page.get_by_role("link", name="Plainsfolk")).to_contain_text("Hidden from players")
    assert Library(table.campaign).heritages.all["plainsfolk"].ratings["Aura"] == 2


def test_the_house_rules_form_changes_only_what_was_touched(visit, table):
    page = visit(table.guide, table.url("house-rules"))
    page.get_by_label("Price of a skill rank").fill("3")
    page.get_by_label("XP buys advances").uncheck()
    tap(page, "Save the house rules")
    expect(page.get_by_text("House rule, changed here")).to_have_count(2)


@pytest.mark.parametrize("options", [{}, {"laptop": True, "dark": True}], ids=["phone", "dim laptop"])
def test_the_pages_have_no_flaws(visit, table, options):
    paths = [table.url(name) for name in ("library", "copy-library", "rules", "house-rules")]
    paths += [table.url("new-item", slug) for slug in ("heritages", "vocations", "skills", "aspects")]
    paths += [table.url("shelf", "aspects"), table.url("import", "aspects")]
    page = visit(table.guide, paths[0], **options)
    for path in paths:
        page.goto(path)
        assert flaws(page) + small_targets(page) == [], path
