"""Importing and exporting through the pages."""

import html
import re
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from openpyxl import Workbook, load_workbook

from games.geoza.library.library import Library
from tests.support.people import fresh, text_of


def preview(table, rows, slug="skills"):
    data = {"text": rows} if isinstance(rows, str) else {"file": SimpleUploadedFile("list", rows)}
    return table.guide.post(table.url("import", slug), **data)


def confirmation(response):
    """What the preview's Import button posts."""
    page = response.content.decode()
    digest = re.search(r'name="confirm" value="(.+?)"', page)
    assert digest, text_of(response)
    text = re.search(r"<textarea.*?>\n(.*)</textarea>", page, re.S)[1]
    return {"confirm": digest[1], "text": html.unescape(text)}


def imported(table, rows, slug="skills"):
    return table.guide.do(table.url("import", slug), **confirmation(preview(table, rows, slug)))


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    saved = BytesIO()
    book.save(saved)
    return saved.getvalue()


def skills(table):
    return Library(table.campaign).skills


def test_the_preview_comes_first_and_confirming_is_one_act(table):
    ilse = table.ilse
    shown = preview(table, "Sailing\tCoordination\nDodge (U)\tQuickness\nGuile\tCharisma\n")
    assert "1 new, 1 changed, 1 unchanged" in text_of(shown)
    assert "Rolls on Coordination → Quickness" in text_of(shown)
    assert "sailing" not in skills(table).all
    entries = table.campaign.entries.count()

    done, _ = (
        table.guide.do(table.url("import", "skills"), key="once", **confirmation(shown)) for _ in range(2)
    )

    assert done["HX-Redirect"] == table.url("differences")
    assert table.campaign.entries.count() == entries + 1
    assert table.newest("library").text == "Marta imported Skills: 1 new and 1 changed."
    assert skills(table).all["sailing"].rolls_on == ("Coordination",)
    assert [skills(table).rows[key].origin for key in ("dodge", "guile")] == ["own", "published"]
    assert fresh(ilse).build == ilse.build
    assert "3 (Quickness, untrained)" in table.guide.read(table.url("differences"))


def test_one_problem_row_stops_them_all(table):
    digest = confirmation(preview(table, "Sailing\tCoordination"))["confirm"]
    refusal = table.guide.refused(
        table.url("import", "skills"), text="Sailing\tCoordination\n\nFlying\tWings", confirm=digest
    )
    assert "Row 3: “Wings” under Rolls on is not an Attribute or Edge." in refusal
    assert "sailing" not in skills(table).all


def test_a_preview_that_the_library_has_overtaken_is_shown_again(table):
    stale = confirmation(preview(table, "Sailing\tCoordination"))
    imported(table, "Sailing\tAura")
    refusal = table.guide.refused(table.url("import", "skills"), **stale)
    assert "changed after the preview" in refusal
    assert "Aura → Coordination" in refusal


def test_an_absent_column_changes_nothing_and_an_empty_cell_clears(table):
    before = skills(table).all["brawl"]
    imported(table, "Name,Hidden\nBRAWL,yes")
    assert skills(table).all["brawl"] == before
    assert skills(table).rows["brawl"].origin == "published"
    imported(table, "Name,Rolls on,Description\nBrawl,,")
    assert skills(table).all["brawl"] == before.model_copy(update={"description": ""})
    assert "brawl" not in skills(table).shown


def test_an_archived_item_stays_archived(table):
    table.guide.do(table.url("item-state", "skills", skills(table).rows["locks"].pk), state="archived")
    assert "Stays in the archive" in text_of(preview(table, "Name,Stat,Hidden\nLocks,Logic,no"))
    imported(table, "Name,Stat,Hidden\nLocks,Logic,no")
    assert "locks" not in skills(table).not_archived


AWKWARD = [
    "=1+1",
    "-2 to hit",
    "+1",
    "@home",
    "'=quoted",
    "“Curly”",
    '"Hi", she said;\nand\tleft',
    "007",
    "#N/A",
    "-",
]


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
@pytest.mark.parametrize("slug", ["skills", "aspects"])
def test_an_export_reads_back_unchanged(table, slug, suffix):
    for text in (*AWKWARD, "Odd (U)", "X Ray", "Debt -2", "Ñandú 弓\x07"):
        fields = {"rolls_on": "Aura", "max_rank": 2, "myth_pool": -1, "hidden": "on"}
        table.guide.do(table.url("new-item", slug), name=text, description=text, **fields)
    count = len(getattr(Library(table.campaign), slug).all)
    exported = table.guide.get(table.url("export", slug, suffix)).content
    shown = preview(table, exported, slug)
    assert shown.status_code == 200, text_of(shown)
    assert f"0 new, 0 changed, {count} unchanged" in text_of(shown)


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_an_export_carries_a_shelf_to_another_campaign(table, suffix):
    imported(table, "Name,Price,Myth,Hidden,Notes\nCursed,-3,-1,yes,=SUM(A1)", "aspects")
    path = table.outsider.seat.campaign.url("import", "aspects")
    exported = SimpleUploadedFile("list", table.guide.get(table.url("export", "aspects", suffix)).content)
    table.outsider.do(path, **confirmation(table.outsider.post(path, file=exported)))
    table.outsider.seat.campaign.refresh_from_db()
    ours, theirs = Library(table.campaign).aspects, Library(table.outsider.seat.campaign).aspects
    assert (theirs.all, theirs.shown) == (ours.all, ours.shown)


def test_exported_text_is_never_a_formula(table):
    table.guide.do(table.url("new-item", "skills"), name="=1+1", description="@SUM(A1)", rolls_on="Aura")
    csv = table.guide.get(table.url("export", "skills", "csv")).content.decode()
    assert '"\'=1+1","Aura","no","none","\'@SUM(A1)"' in csv
    sheet = load_workbook(BytesIO(table.guide.get(table.url("export", "skills", "xlsx")).content)).active
    assert (sheet["A2"].value, sheet["A2"].data_type) == ("=1+1", "s")


def test_only_the_guide_imports_or_exports_what_is_hidden(table):
    imported(table, "Name,Rolls on,Hidden\nNecromancy,Source,yes")
    path = table.url("export", "skills", "csv")
    assert b"Necromancy" in table.guide.get(path).content
    assert b"Dodge" in table.ana.get(path).content
    assert b"Necromancy" not in table.ana.get(path).content
    sheet = load_workbook(BytesIO(table.ana.get(table.url("export", "skills", "xlsx")).content)).active
    assert "Necromancy" not in [cell.value for cell in sheet["A"]]
    assert table.outsider.get(path).status_code == 404
    assert "Only the Mythguide" in table.ana.refused(table.url("import", "skills"), text="Sailing,Aura")
    assert table.guide.get(table.url("import", "heritages")).status_code == 404


def test_a_workbook_is_read_from_the_sheet_for_this_shelf(table):
    book = workbook(
        Cover=[["Our campaign"]],
        Skills=[["Name", "Attribute"], ["Sailing", "Coordination"]],
        Aspects=[[], ["Aspect", "Cost", "Subject"], ["Cursed", -2.0, True], [], ["Lucky", 1.5]],
    )
    assert "The sheet “Skills” was read, and not “Cover” and “Aspects”." in text_of(preview(table, book))
    shown = text_of(preview(table, book, "aspects"))
    assert "Gives back 2 DP" in shown
    assert "Row 5: “1.5” under Price is not a whole number." in shown


def zipped(content):
    saved = BytesIO()
    with ZipFile(saved, "w", ZIP_DEFLATED) as archive:
        archive.writestr("content.xml", content)
    return saved.getvalue()


REFUSED = {
    "not UTF-8 text. Save it as “CSV UTF-8”": lambda: "Épée,Dexterity".encode("cp1252"),
    "not UTF-8 text": lambda: "Foil,Dexterity".encode("utf-16-le"),
    "not a whole .xlsx workbook": lambda: workbook(Skills=[["Name"]])[:900],
    "Save it as .xlsx or CSV": lambda: zipped("an .ods file"),
    "up to 2 MB": lambda: b"a" * (2 * 2**20 + 1),
    "unpack to at most 10 MB": lambda: zipped(b" " * (10 * 2**20 + 1)),
    "up to 5,000 rows": lambda: b"Foil,Aura\n" * 5001,
    "row 5,001 is filled": lambda: workbook(Skills=[[]] * 5000 + [["Foil"]]),
    "up to 100 columns": lambda: b"Foil," * 101,
    "row 1 has more": lambda: workbook(Skills=[["Foil"] * 101]),
    "at most 2000 Skills": lambda: "\n".join(f"Skill {number},Aura" for number in range(2000)),
    "no rows to read": lambda: "",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(table, cause):
    response = preview(table, REFUSED[cause]())
    assert response.status_code == 422
    assert cause in text_of(response)


def test_queries_do_not_grow_with_the_rows(table):
    counts = []
    for rows in (2, 60):
        posted = confirmation(preview(table, "\n".join(f"Art {rows} {row},Aura" for row in range(rows))))
        with CaptureQueriesContext(connection) as queries:
            table.guide.do(table.url("import", "skills"), **posted)
        counts.append(len(queries))
    assert counts[0] == counts[1]
