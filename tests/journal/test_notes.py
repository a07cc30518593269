from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaigns.models import Entry, Note
from journal import saving
from journal.views import contents
from tests.support import journal
from tests.support.people import fresh, text_of
from tests.support.scene import picture
from toolkit.markdown import as_html, opening


def write(table, person, readers="shared", title="Qwillow", **data):
    return journal.write(person, title, readers, **data)


def edit(person, note, **data):
    return person.do(note.url("edit-note"), **{"title": note.title, "opened_digest": note.digest, **data})


@pytest.mark.parametrize(
    ("author", "readers", "expected"),
    [
        ("ana", "private", {"ana"}),
        ("guide", "private", {"guide"}),
        ("ana", "guides", {"ana", "guide"}),
        ("guide", "guides", {"guide"}),
        ("ana", "shared", {"ana", "ben", "guide"}),
    ],
)
def test_a_note_reaches_its_readers_alone(table, author, readers, expected):
    note = write(table, getattr(table, author), readers, picture=picture())
    for name in ("guide", "ana", "ben"):
        person = getattr(table, name)
        paths = (
            note.url("journal-note"),
            note.url("edit-note"),
            note.url("note-picture", note.picture_digest),
        )
        reached = {person.get(path).status_code == 200 for path in paths}
        reached |= {"Qwillow" in person.read(table.url("journal"), search=word) for word in ("", "qwill")}
        assert reached == {name in expected}, name
    assert not [entry for entry in Entry.objects.all() if "Qwillow" in f"{entry.text}{entry.data}"]


def test_looking_from_a_seat_does_not_open_its_private_notes(table):
    note, as_ana = write(table, table.ana, "private"), f"/as/{table.ana.seat.pk}"
    assert "Qwillow" not in table.guide.read(as_ana + table.url("journal"))
    assert table.guide.get(as_ana + note.url("journal-note")).status_code == 404


def test_two_people_editing_one_note_lose_nothing(table):
    opened = write(table, table.ana, text="Rope")
    edit(table.ana, opened, text="Rope and oil")
    clash = edit(table.ben, opened, text="Rope and salt")
    assert "Not saved" in text_of(clash)
    assert "Rope and oil" in text_of(clash)
    assert fresh(opened).text == "Rope and oil"
    assert f'value="{fresh(opened).digest}"' in clash.text
    edit(table.ben, fresh(opened), text="Rope, oil and salt")
    assert (fresh(opened).text, fresh(opened).readers) == ("Rope, oil and salt", "shared")


def test_a_stale_editor_cannot_share_again_what_was_just_hidden(table):
    opened = write(table, table.ana)
    edit(table.guide, opened, readers="guides")
    assert "Not saved" in text_of(edit(table.ana, opened, readers="shared", text="More"))
    assert "Copy your text" in table.ben.refused(opened.url("edit-note"), title="Mine", text="More")
    assert fresh(opened).readers == "guides"


def test_only_its_keepers_choose_a_notes_readers_or_delete_it(table):
    note = write(table, table.ana)
    change = {"title": "T", "opened_digest": note.digest}
    assert "author or the Mythguide" in table.ben.refused(note.url("edit-note"), readers="guides", **change)
    assert "Only its author" in table.guide.refused(note.url("edit-note"), readers="private", **change)
    assert "author or the Mythguide" in table.ben.refused(note.url("delete-note"))
    table.ana.do(note.url("delete-note"))
    assert table.ana.get(note.url("journal-note")).status_code == 404


@pytest.mark.parametrize("how", ["hidden", "deleted"])
def test_a_handout_that_is_taken_back_leaves_only_its_authors_log(table, how):
    note = write(table, table.guide, "guides")
    table.guide.do(note.url("reveal-note"))
    if how == "hidden":
        edit(table.guide, fresh(note), readers="guides")
    else:
        table.guide.do(note.url("delete-note"))
    assert "Qwillow Taken back" in table.guide.read(table.url("table"))
    for page in ("table", "log", "between-sessions"):
        assert "Qwillow" not in table.ben.read(table.url(page))


def test_a_revealed_handout_reaches_the_table_and_players_cannot_edit_it(table):
    note = write(table, table.guide, "guides", text="Turn back")
    table.guide.do(note.url("reveal-note"))
    assert "From Marta Qwillow" in table.ben.read(table.url("catch-up"), after=table.campaign.revision - 1)
    assert "Turn back" in table.ben.read(note.url("journal-note"))
    assert "not edit" in table.ben.refused(
        note.url("edit-note"), title="Mine", opened_digest=fresh(note).digest
    )


def test_a_repeated_request_writes_one_note(table):
    first, second = (table.ana.do(table.url("new-note"), title="Once", key="same") for _ in range(2))
    assert (Note.objects.filter(persona=None).count(), first["HX-Redirect"]) == (1, second["HX-Redirect"])


def test_a_picture_is_shrunk_and_drawn_afresh_and_can_be_removed(table):
    saved, exif = BytesIO(), Image.Exif()
    exif[0x010F] = "My phone"
    Image.new("RGB", (3200, 800)).save(saved, "JPEG", exif=exif)
    note = write(table, table.ana, picture=SimpleUploadedFile("map.jpg", saved.getvalue()))
    path = note.url("note-picture", note.picture_digest)
    served = Image.open(BytesIO(table.ben.get(path).content))
    assert (served.size, dict(served.getexif())) == ((1600, 400), {})
    edit(table.ben, note, text="Words alone")
    assert table.ben.get(path).status_code == 200
    edit(table.ben, fresh(note), remove_picture="on")
    assert table.ben.get(path).status_code == 404


def test_bad_notes_are_refused(table, monkeypatch):
    new, drawing = table.url("new-note"), SimpleUploadedFile("map.png", b"<svg/>")
    assert "Give the page a title" in table.ana.refused(new, title=" ")
    assert "200,000 characters" in table.ana.refused(new, title="T", text="x" * 200_001)
    assert "not a whole JPEG" in table.ana.refused(new, title="T", picture=drawing)
    monkeypatch.setattr(saving, "NOTE_LIMIT", 0)
    assert "at most 0 pages" in table.ana.refused(new, title="T")


def test_the_list_is_searched_and_paged(table, monkeypatch):
    monkeypatch.setattr(contents, "NOTES_A_PAGE", 1)
    _, newer, _ = (
        write(table, table.ana, title=title, text=text)
        for title, text in (("Alpha", "salt"), ("Salt", ""), ("Gamma", ""))
    )
    assert f"search=SALT&amp;before={newer.pk}" in table.ben.get(table.url("journal"), search="SALT").text
    assert "Alpha" in table.ben.read(table.url("journal"), search="SALT", before=newer.pk)
    write(table, table.ana, title="Élan (100%)")
    assert "Élan" in table.ben.read(table.url("journal"), search="éLAN (1")


@pytest.mark.parametrize(
    "text",
    [
        "<script>x</script>",
        "![map](http://table.test/x.png)",
        "[x](javascript:x)",
        "<img src=x>",
        "|a|\n|-:|",
    ],
)
def test_markdown_loads_and_runs_nothing(text):
    assert not [mark for mark in ("<script", "<img", 'href="javascript', "style=") if mark in as_html(text)]


def test_markdown_has_tables_and_leaves_the_first_heading_to_the_page():
    drawn = as_html("# Debts\n\n| Who | Owes |\n|---|--:|\n| Ben | 4 |")
    assert "<h2>Debts</h2>" in drawn
    assert '<td class="to-right">4</td>' in drawn


def test_an_opening_ends_with_a_line_and_not_on_a_heading():
    assert opening("A long first line\n\n## Next\n\n- and more", 32).strip() == "A long first line"
    assert opening("x" * 50, 10) == "x" * 10 + "…"
