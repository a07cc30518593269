"""Notes and portraits."""

from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import ExifTags, Image

from tests.support.people import fresh, text_of
from toolkit.text import digest_of


def write(table, text, field="notes", opened=""):
    return table.ana.do(table.ilse.url("notes"), field=field, text=text, opened_digest=digest_of(opened))


def test_a_clash_is_reported_with_both_texts(table):
    write(table, "From the phone")
    clash = text_of(write(table, "From the laptop"))
    assert "From the laptop Not saved" in clash
    assert "From the phone" in clash
    assert fresh(table.ilse).notes == "From the phone"
    write(table, "Both", opened="From the phone")
    assert fresh(table.ilse).notes == "Both"


def test_private_notes_are_for_the_player_and_the_guide(table):
    write(table, "A rope", "gear")
    write(table, "She is the heir", "private_notes")
    assert "the heir" in table.guide.read(table.ilse.url("sheet"))
    for page in ("sheet", "sheet-print"):
        assert "A rope" in table.ben.read(table.ilse.url(page))
        assert "the heir" not in table.ben.read(table.ilse.url(page))
    assert table.ben.get(table.ilse.url("notes")).status_code == 403


def saved(image, kind, **options):
    data = BytesIO()
    image.save(data, kind, **options)
    return data.getvalue()


def portrait_of(table, data):
    table.ana.do(table.ilse.url("change-portrait"), portrait=SimpleUploadedFile("me", data))
    path = table.ilse.url("portrait", fresh(table.ilse).portrait_digest)
    assert table.outsider.get(path).status_code == 404
    return Image.open(BytesIO(table.ben.get(path).content))


@pytest.mark.parametrize(
    ("kind", "mode"), [("JPEG", "CMYK"), ("PNG", "RGBA"), ("PNG", "I;16"), ("WEBP", "RGB"), ("GIF", "P")]
)
@pytest.mark.parametrize("size", [(1, 1), (3200, 40)])
def test_a_picture_becomes_a_small_jpeg(table, kind, mode, size):
    portrait = portrait_of(table, saved(Image.new(mode, size), kind))
    assert (portrait.format, portrait.size) == ("JPEG", (600, 750))


def test_a_photograph_is_turned_upright_and_loses_its_metadata(table):
    photograph, exif = Image.new("RGB", (100, 80), "white"), Image.Exif()
    photograph.paste("black", (0, 0, 50, 80))
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Make] = 6, "A phone"
    portrait = portrait_of(table, saved(photograph, "JPEG", exif=exif)).convert("L")
    assert portrait.getpixel((550, 50)) < 50 < 200 < portrait.getpixel((50, 700))
    assert not portrait.getexif()
    table.ana.do(table.ilse.url("change-portrait"), remove="")
    assert fresh(table.ilse).portrait_digest == ""


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a whole JPEG"),
        (lambda: saved(Image.effect_noise((200, 200), 50), "JPEG")[:2000], "not a whole JPEG"),
        (lambda: b"", "not a whole JPEG"),
        (lambda: saved(Image.new("1", (9000, 8000)), "TIFF", compression="group4"), "up to 70 megapixels"),
        (lambda: saved(Image.new("1", (30_001, 1)), "PNG"), "30,000 pixels across"),
        (lambda: bytes(50 * 2**20 + 1), "up to 50 MB"),
    ],
)
def test_a_bad_picture_is_refused_with_its_cause(table, make, cause):
    upload = SimpleUploadedFile("me.jpg", make())
    assert cause in table.ana.refused(table.ilse.url("change-portrait"), portrait=upload)
