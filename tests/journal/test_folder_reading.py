"""Vaults as people really keep them."""

import json
import re
import unicodedata
from io import BytesIO
from zipfile import ZIP_BZIP2, ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import given
from hypothesis import strategies as st

from campaigns.models import Note
from journal.folders import planning, uploads, vaults
from journal.folders.drafts import BROKEN, draft_of
from journal.models import ImportPart, Picture
from journal.passages import as_seen
from tests.support.vaults import (
    ONE_NOTE,
    accepted,
    address_of,
    exported,
    imported,
    png,
    preview_text,
    previewed,
    zipped,
)


def links_on(person, note):
    """The id of the page that each link leads to, by its words."""
    found = re.findall(
        r'class="page-link" href="[^"]*/([0-9]+)/[^"]*">([^<]*)<', person.get(note.url("journal-note")).text
    )
    return {words: int(pk) for pk, words in found}


def share_all(table):
    notes = list(table.campaign.notes.values_list("pk", flat=True))
    table.guide.do(table.url("share-notes"), note=notes, new_readers="shared")


def drafted(block, text="", path="Note"):
    return draft_of(path, f"---\n{block}\n---\n{text}")


def test_every_way_of_writing_a_link_leads_to_its_page(table):
    text = (
        "| Who |\n|---|\n| [[Other Page\\|in a table]] |\n\n[[World/Other Page]], [[Other Page#Docks]] and"
        " [relative](../World/Other%20Page.md)."
    )
    head = "---\nally: [[Other Page|bare]]\nfoes:\n  - '[[Other Page|listed]]'\n---\n"
    pages = imported(table.guide, {"Log/One.md": head + text, "World/Other Page.md": "## Docks"})
    words = ("in a table", "Other Page", "Other Page › Docks", "relative", "bare", "listed")
    assert links_on(table.guide, pages["Log/One"]) == dict.fromkeys(words, pages["World/Other Page"].pk)
    assert pages["Log/One"].text == text


def test_namesakes_are_both_kept_and_a_missing_page_is_no_error(table):
    files = {
        "North/Inn.md": "Cold",
        "South/Inn.md": "Warm",
        "South/Road.md": "[[Inn]] [[North/Inn|far]] [[Nowhere]]",
    }
    assert "Worth a look" not in preview_text(table.guide, files)
    pages = imported(table.guide, files)
    assert links_on(table.guide, pages["South/Road"]) == {
        "Inn": pages["South/Inn"].pk,
        "far": pages["North/Inn"].pk,
    }


def test_pictures_are_found_anywhere_and_shown_in_place(table):
    text = "![[Map.PNG]]\n\n| a |\n|---|\n| ![[face.png\\|170]] |\n\n![A gull](img/a%20b.png) `![[map.png]]`"
    files = {
        "World/Port.md": f"---\ncover: '[[face.png]]'\n---\n{text}",
        "Assets/map.png": png("red"),
        "Assets/Faces/face.png": png("blue"),
        "World/img/a b.png": png("green", (9, 9)),
        "img/a b.png": png("black"),
    }
    note = imported(table.guide, files)["World/Port"]
    names = re.findall(r"([0-9a-f]{16})\.jpg", note.text)
    assert note.text == (
        "![[{}.jpg]]\n\n| a |\n|---|\n| ![[{}.jpg\\|170]] |\n\n![[{}.jpg|A gull]] `![[map.png]]`".format(
            *names
        )
    )
    assert note.picture_digest == names[1]
    sources = re.findall(r'<img src="([^"]+)"', table.guide.get(note.url("journal-note")).text)
    assert [table.guide.get(source).status_code for source in sources] == [200] * 4
    assert [table.ana.get(source).status_code for source in sources] == [404] * 4
    assert b"\0\x09\0\x09" in bytes(Picture.objects.get(digest=names[2]).jpeg), "the one beside the note"


def test_a_missing_or_broken_picture_is_named_and_is_no_error(table):
    files = {"A.md": "![[gone.png]] ![[cut.png]]", "cut.png": png()[:50], "spare.png": png()}
    said = preview_text(table.guide, files)
    assert "“gone.png” is not among the files" in said
    assert "“cut.png” cannot be shown" in said
    assert "Pictures that no note shows spare.png" in said
    assert imported(table.guide, files)["A"].text == files["A.md"]
    assert not Picture.objects.exists()


@pytest.mark.parametrize(
    ("path", "block", "kind"),
    [
        ("World/NPCs/A", "", "person"),
        ("03-WORLD/locations/North/A", "", "place"),
        ("World/NPCs/A", "type: Faction", "faction"),
        ("Magic Items/A", "tags: npc", "item"),
        ("A", "tags: [world/quest]", "thread"),
        ("A", "type: Session", "session"),
        ("A", "", "note"),
    ],
)
def test_kind_comes_from_type_then_folders_then_tags(path, block, kind):
    assert drafted(block, path=path).kind == kind


def test_front_matter_gives_fields_and_the_rest_are_facts_as_written():
    draft = drafted(
        "Title: Old Marl\naliases: [Marl, 'The Net, Mender', no]\ntags: #npc #port/east\ntype: npc\n"
        "location: [[World/Harbour|the port]]\nalive: no\ncode: 010\nborn: 1021-03-04\nempty:\n"
        "allies: [[A]], [[B#c|d]]\nstats:\n\tstr: 3\n\tdex: 4\nalive: maybe\nbio: >\n  Two\n  lines"
    )
    assert (draft.title, draft.kind, draft.place) == ("Old Marl", "person", "World/Harbour")
    assert (draft.aliases, draft.tags) == ("Marl\nThe Net, Mender\nno", "npc\nport/east")
    assert draft.facts.splitlines() == [
        *("type: npc", "alive: no", "code: 010", "born: 1021-03-04", "allies: [[A]], [[B#c|d]]"),
        *("stats str: 3", "stats dex: 4", "alive: maybe", "bio: Two lines"),
    ]


@pytest.mark.parametrize(
    "block",
    [
        *(
            f"{key}: Qw"
            for key in ("secret", "gm_notes", "DMNotes", "isHidden", "Spoilers", "private-motive")
        ),
        "gm:\n  motive: Qw\n  plans: [Qw, Qw]",
        "secret: a %% Qw %% Qw",
        "secret: 5%%%% Qw",
        "title: Marl %% Qw %%",
        "aliases: [a, '<!-- Qw -->']",
        "tags: a %% Qw %%",
        "type: '%% Qw %%'",
        "location: <!-- Qw -->",
        "a: 1 # Qw\n# Qw",
        "a: b %%\nc: Qw\nd: e %%",
        "%%\na: Qw\n%%\nb: c",
        "a: b: c <!-- Qw --> %% Qw %%",
        "a: |\n  > [!secret]\n  > Qw",
        "a: &x [Qw, Qw]\nb: &y [*x, *x]\nc: [*y, *y]",
        "a: " + "[" * 5000 + "Qw" + "]" * 5000,
        "- Qw",
        'a: "Qw\\0"',
    ],
)
def test_what_front_matter_hides_is_kept_and_stays_hidden(block):
    draft = drafted(block, "Open")
    assert f"{draft.facts}{draft.text}".count("Qw") == block.count("Qw")
    assert as_seen(draft.text) == "Open"
    seen = as_seen(draft.facts), draft.title, draft.aliases, draft.tags, draft.place, draft.kind
    assert "qw" not in str(seen).lower()


def test_ordinary_keys_are_not_taken_for_hidden_ones():
    assert "%%" not in drafted("kingdom: a\nadmiral: b\nsecretary: c\ndmg: d\nsegment: e").facts


def test_broken_front_matter_is_named():
    assert drafted("said: He said: no").warnings == [BROKEN]


PIECES = [
    "a: ",
    "secret: ",
    "title: ",
    "tags: ",
    "facts: ",
    "\n",
    "\n  ",
    "- ",
    *"[]{}'\"#|>,\t",
    "[[",
    "]]",
    "%%",
    "<!--",
    "-->",
    " ",
]


@given(st.lists(st.sampled_from([*PIECES, "Qw", "Qw"]), max_size=14).map("".join))
def test_no_front_matter_swallows_the_text_or_crashes(block):
    draft = drafted(block.replace("\n--", "\n -"), "Open")
    assert as_seen(draft.text) == "Open"
    assert all(as_seen(it) == it for it in (draft.title, draft.aliases, draft.tags, draft.place, draft.kind))


def test_inline_tags_count_only_in_the_open():
    text = (
        "#port and #Port/east, #12, a#b, [[A #c]], <i style='color: #fff'>\n# Heading\n\n"
        "`#code` %% #comment %%\n\n```\n#fenced\n```\n\n> [!secret]\n> #traitor"
    )
    assert drafted("tags: [PORT]", text).tags == "PORT\nPort/east"


def test_obsidians_own_syntax_reads_sensibly_and_comes_back(table):
    text = (
        "# Port\n\n> [!weather] Fog\n> Thick\n\n- [ ] Pay<br>soon\n\n"
        + "".join(f"Line {number} <!-- Qw{number} -->\n" for number in range(300))
        + "\n%% Qwhole %%\n\n```dataview\nLIST FROM #npc\n```\n\n"
        + "Long words. " * 3500
        + "End"
    )
    note = imported(table.guide, {"Port.md": text})["Port"]
    share_all(table)
    html, read = table.ana.get(note.url("journal-note")).text, table.ana.read(note.url("journal-note"))
    assert len(text) > 46_000
    assert all(words in read for words in ("Fog Thick", "☐ Pay soon", "Line 299", "LIST FROM #npc", "End"))
    assert "Qw" not in html + str(exported(table.ana))
    assert len(re.findall(r"<h[12][^>]*>Port<", html)) == 1
    assert exported(table.guide)["Port.md"].endswith(f"---\n{text}\n")


def test_clutter_is_passed_over_and_the_preview_says_so(table):
    name = unicodedata.normalize("NFD", "Café")
    files = {
        f"Vault/{name}.md": "\ufeff---\r\ntags: a\r\n---\r\nOne\r\nTwo",
        "Vault/Rules/Heritage Templates/Elf.md": "[[Café]]",
        **dict.fromkeys(
            ("Vault/.obsidian/app.json", "Vault/.git/a/b.md", f"__MACOSX/Vault/._{name}.md"), "x"
        ),
        **dict.fromkeys(
            ("Vault/z_Templates/NPC.md", "Vault/scripts/roll.js", "Vault/Map.excalidraw.md"), "x"
        ),
        "Vault/Old.md": "Café".encode("cp1252"),
        "Vault/Long.md": "a " * 120_000,
    }
    job = previewed(table.guide, zipped(files, ""))
    said = table.guide.read(address_of(job))
    left = (".obsidian", ".git", "__MACOSX", "z_Templates/NPC.md", "scripts/roll.js", "Map.excalidraw.md")
    assert [
        each for each in (*left, "Old.md It is not UTF-8", "Long.md A page's text") if each not in said
    ] == []
    accepted(table.guide, job)
    assert set(Note.objects.values_list("path", "tags", "text")) == {
        ("Café", "a", "One\nTwo"),
        ("Rules/Heritage Templates/Elf", "", "[[Café]]"),
    }


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
def test_a_zip_that_does_not_say_how_its_names_are_written(table, encoding):
    name = "V\\Inns\\Café.md".encode(encoding)
    packed = zipped({"x" * len(name): "Hello"}, "").read().replace(b"x" * len(name), name)
    assert list(imported(table.guide, SimpleUploadedFile("a.ZIP", packed))) == ["Inns/Café"]


def test_a_folder_comes_joined_with_a_list_of_its_files(table):
    listing = [["V/NPCs/A.md", 3], ["V/.git", None], ["V/a.pdf", None], ["V/B.md", 0], ["V/C.md", 2]]

    def form(content):
        return {
            "files": SimpleUploadedFile("files", content),
            "listing": SimpleUploadedFile("listing", json.dumps(listing).encode()),
        }

    assert "did not arrive whole" in table.guide.refused(table.url("import-notes"), **form(b"One"))
    accepted(table.guide, previewed(table.guide, **form(b"OneHi")))
    assert dict(Note.objects.values_list("path", "text")) == {"NPCs/A": "One", "B": "", "C": "Hi"}


def bzipped():
    with ZipFile(packed := BytesIO(), "w", ZIP_BZIP2) as archive:
        archive.writestr("A.md", "Hello")
    return packed.getvalue()


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (zipped(ONE_NOTE).read()[:-30], "not a whole ZIP"),
        (zipped({"A.md": "a"}).read().replace(b"K\x04\x00", b"L\x04\x00", 1), "damaged"),
        (bzipped(), "unusual way"),
        (zipped({"a.pdf": "x"}).read(), "no Markdown note"),
    ],
    ids=range(4),
)
def test_a_bad_zip_is_refused_and_leaves_nothing(table, content, why):
    assert why in preview_text(table.guide, SimpleUploadedFile("a.zip", content))
    assert not Note.objects.exists()
    assert not ImportPart.objects.exists()


@pytest.mark.parametrize(
    ("module", "limit"),
    [(vaults, "UNPACKED_MEGABYTES"), (vaults, "MOST_FILES"), (planning, "NOTES_MEGABYTES")],
)
def test_a_vault_past_a_limit_is_refused_unread(table, monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 1)
    monkeypatch.setattr(vaults, "_member", lambda *_: pytest.fail("It was unpacked."))
    assert "Nothing was imported" in preview_text(table.guide, dict.fromkeys(("A.md", "B.md"), "a" * 600_000))


def test_too_large_an_upload_is_refused(table, monkeypatch):
    monkeypatch.setattr(uploads, "UPLOAD_MEGABYTES", 0)
    assert "can be up to 500 MB" in table.guide.refused(table.url("import-notes"), files=zipped(ONE_NOTE))
