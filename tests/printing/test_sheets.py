import subprocess
from itertools import combinations
from urllib.parse import unquote

import pytest
from PIL import Image

from campaigns.models import Pdf
from printing import renderer
from printing.documents import asset_paths
from tests.support.gieden import GiedenTable
from tests.support.paper import ASPECTS, LONG_NAME, SKILLS, WORDS, crowded, opened, pages_of, text_in
from tests.support.scene import picture
from toolkit import jobs
from toolkit.text import digest_of

pytestmark = pytest.mark.usefixtures("worker")

SIZES = {"a4": (595, 842), "letter": (612, 792)}


def write(person, persona, field, text):
    person.do(persona.url("notes"), field=field, text=text, opened_digest=digest_of(""))


def word_boxes(html):
    """Each page's size, and the box of each run of text on it, less its leading."""
    import weasyprint
    from weasyprint.formatting_structure.boxes import TextBox

    paths = asset_paths(["printing/paper.css", "games/geoza/paper.css"])
    fonts = weasyprint.text.fonts.FontConfiguration()
    styles = [weasyprint.CSS(path, font_config=fonts) for path in paths]
    for page in weasyprint.HTML(string=html).render(stylesheets=styles, font_config=fonts).pages:
        boxes = []
        for box in page._page_box.descendants():
            if isinstance(box, TextBox) and box.text.strip():
                x, base = box.position_x, box.position_y + box.baseline
                boxes.append(
                    (x + 0.5, base - 0.6 * box.style["font_size"], x + box.width - 0.5, base, box.text)
                )
        yield page.width, page.height, boxes


@pytest.mark.parametrize("paper", SIZES)
def test_a_crowded_sheet_is_all_there_with_its_name_on_every_page(table, paper):
    ilse = crowded(table.ilse)
    pdf = opened(table.ana.get(ilse.url("sheet-pdf"), paper=paper))
    pages = pages_of(pdf)
    assert len(LONG_NAME) == 80
    assert all(LONG_NAME.replace(" ", "") in page.replace(" ", "") for page in pages)
    assert {*SKILLS, *ASPECTS, *WORDS} <= set(" ".join(pages).split())
    assert "+11 or more" in pages[0]
    assert {(round(page.mediabox.width), round(page.mediabox.height)) for page in pdf.pages} == {SIZES[paper]}

    for width, height, boxes in word_boxes(
        table.ana.get(ilse.url("sheet-print"), paper=paper).text.replace("<link", "<meta")
    ):
        assert [box for box in boxes if box[0] < 0 or box[2] > width or box[3] > height] == []
        for one, other in combinations(boxes, 2):
            assert one[2] <= other[0] or other[2] <= one[0] or one[3] <= other[1] or other[3] <= one[1]


def test_a_pdf_is_tagged_titled_bookmarked_and_carries_its_fonts(table):
    pdf = opened(table.ana.get(table.ilse.url("sheet-pdf")))
    front, _back = pages_of(pdf)
    assert all(words in front for words in ("Coordination 3", "Dodge (U) Coordination 3d +3", "pool of 3"))
    assert pdf.metadata.title == "Ilse"
    assert pdf.root_object["/MarkInfo"]["/Marked"]
    assert pdf.outline[0].title == "Ilse"
    assert "Skills" in [mark.title for mark in pdf.outline[1]]
    used = pdf.pages[0]["/Resources"]["/Font"]
    fonts = [used[name]["/DescendantFonts"][0]["/FontDescriptor"] for name in used]
    assert fonts
    assert all("/FontFile2" in font for font in fonts)


@pytest.mark.parametrize(
    "notes", ["A line\n" * 20, "A long paragraph of notes. " * 90], ids=["list", "prose"]
)
def test_ruled_space_never_costs_a_third_page(table, notes):
    table.ilse.notes = notes
    table.ilse.save()
    assert len(opened(table.ana.get(table.ilse.url("sheet-pdf"), paper="letter")).pages) == 2


def test_giedens_front_has_its_dots_and_its_circle(db):
    table = GiedenTable()
    table.ben.do(table.mage.url("gieden-condition"), health=1, to=7)
    front, _back = pages_of(opened(table.ben.get(table.mage.url("sheet-pdf"), paper="letter")))
    assert all(words in front.replace(" ", "") for words in ("Physicality●●●●○", "■■■□□□□□□□", "Subterfuge"))


def test_the_portrait_notes_and_private_notes_are_options(table):
    path = table.ilse.url("sheet-pdf")
    table.ana.do(table.ilse.url("change-portrait"), portrait=picture())
    write(table.ana, table.ilse, "notes", "Owes the ferryman")
    write(table.ana, table.ilse, "private_notes", "Qwillow")

    usual = opened(table.ana.get(path))
    assert len(usual.pages[0].images) == 1
    assert "Owes the ferryman" in pages_of(usual)[1]
    assert "Qwillow" not in pages_of(usual)[1]
    (bare,) = opened(table.ana.get(path, **{"with": ""})).pages
    assert not bare.images
    readers = (table.ana, table.guide, table.ben)
    assert ["Qwillow" in text_in(each.get(path, **{"with": "private"})) for each in readers] == [
        True,
        True,
        False,
    ]


def test_an_unchanged_sheet_is_not_drawn_again(table, monkeypatch):
    runs, run, path = [], jobs.run, table.ilse.url("sheet-pdf")
    monkeypatch.setattr(jobs, "run", lambda *args: runs.append(args) or run(*args))
    first = table.ana.get(path).content
    table.roll(table.ben, table.bran, test="skill|dodge")
    assert table.ana.get(path).content == first
    assert (len(runs), Pdf.objects.count()) == (1, 1)
    table.award(table.ilse, "xp", 17)
    assert "17" in text_in(table.ana.get(path))
    assert len(runs) == 2


def test_a_name_in_any_script_has_glyphs_and_names_its_file(table, caplog, monkeypatch):
    if not subprocess.run(["fc-list", ":lang=ja"], capture_output=True, check=True).stdout:
        pytest.skip("needs Noto's fonts: see docs/printing.md")
    # In this process, to hear WeasyPrint complain of a missing glyph.
    monkeypatch.setattr(jobs, "run", lambda task, *args: task(*args))
    name = "ليلى דבורה 李小龙 さくら 한솔 अर्जुन สมชาย Ἀθηνᾶ Жанна"
    table.ana.do(table.ilse.url("rename"), name=f"{name} / 2")
    response = table.ana.get(table.ilse.url("sheet-pdf"))
    assert "notdef" not in caplog.text
    assert unquote(response["Content-Disposition"]).endswith(f"{name} 2.pdf")
    assert opened(response).metadata.title == f"{name} / 2"
    assert 'dir="rtl"' in table.ana.get(table.ilse.url("sheet-print")).text


def test_the_renderer_fetches_nothing_but_its_own_assets(tmp_path, caplog):
    Image.new("RGB", (9, 9)).save(tmp_path / "private.png")
    (tmp_path / "private.txt").write_text("private")
    html = (
        f'<img src="{(tmp_path / "private.png").as_uri()}" alt="x">'
        f'<link rel="attachment" href="{(tmp_path / "private.txt").as_uri()}">'
    )
    pdf = renderer.render_pdf(html, asset_paths(["printing/paper.css"]))
    assert caplog.text.count("Not one of our own files") == 2
    assert b"/Image" not in pdf
