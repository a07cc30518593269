"""An export holds what its reader may see, works in Obsidian, and comes back unchanged."""

import posixpath
import random
import re
from io import BytesIO
from zipfile import ZipFile

import pytest
import yaml
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.models import Note
from journal.folders.layout import safe_name
from journal.folders.uploads import preview_of
from journal.models import Picture
from journal.versions import KEPT_FIELDS
from tests.support import journal
from tests.support.people import fresh
from tests.support.vaults import exported, imported, png, previewed
from toolkit.obsidian_syntax import references_in


def picture_for(person, colour):
    return person.do(
        person.seat.campaign.url("add-picture"), upload=SimpleUploadedFile("a.png", png(colour))
    ).text


def test_nothing_hidden_is_in_a_players_export(table):
    files = {
        "Qwillains/Qwfile.md": "---\ntitle: Marl\ntype: npc\nlocation: '[[Qwlair]]'\n"
        "secret: Qwfact\nage: 60\n---\n"
        "Open ![[open.png]] [[Qwlair|a cave]] [[Qwillains/Inn]] [the inn](../Qwillains/Inn.md)"
        " %% Qwcomment %%\n\n"
        "> [!secret]\n> Qwsecret ![[Qwhidden.png]]\n\n> [!secret]\n> Told",
        "Qwillains/Inn.md": "---\nlocation: '[[Qwillains/Qwfile]]'\n---\nBeds",
        "Qwlair.md": "---\nimage: Qwhidden.png\n---\nQwtext",
        "open.png": png("red"),
        "Qwhidden.png": png("blue"),
    }
    pages = imported(table.guide, files)
    marl = pages["Qwillains/Qwfile"]
    table.guide.do(table.url("share-notes"), note=[marl.pk, pages["Qwillains/Inn"].pk], new_readers="shared")
    journal.tell(table.guide, marl, "Told", table.ilse)
    journal.write(table.ben, "Qwbens", "private")
    journal.write(table.ana, "Diary", "private")

    anas, bens = exported(table.ana), exported(table.ben)
    assert "Qw" not in str({name: text for name, text in anas.items() if name.endswith(".md")})
    assert {"People/Marl.md", "Notes/Inn.md", "Private/Diary.md"} < set(anas)
    assert len([name for name in anas if name.startswith("attachments/")]) == 1
    assert "[[a cave]] [[Inn]] [the inn](../Notes/Inn.md)" in anas["People/Marl.md"]
    assert ("Told" in anas["People/Marl.md"], "Told" in bens["People/Marl.md"]) == (True, False)
    del anas["Private/Diary.md"]
    assert exported(table.guide, f"/as/{table.ana.seat.pk}{table.url('export-notes')}") == anas


def test_links_that_obsidian_would_not_follow_are_rewritten(table):
    renamed = journal.write(table.guide, "Old name", aliases="The Heir")
    journal.edit(table.guide, renamed, title="New name")
    for title in ("What? Where: Now", "Twin"):
        journal.write(table.guide, title)
    journal.write(table.guide, "Twin", kind="item")
    text = "[[Old name]] [[the heir#Past]] [[What? Where: Now]] [[twin]] [[new name]] `[[The Heir]]`"
    text += "\n\n| [[The Heir]] |"
    journal.write(table.guide, "Index", text=text, place="The Heir", facts="Ally: [[The Heir]]\nLevel: 3")
    _, head, body = exported(table.guide)["Notes/Index.md"].split("---\n")
    assert body == (
        "[[New name]] [[New name#Past|the heir › Past]] [[What Where Now|What? Where: Now]]"
        " [[Notes/Twin|twin]] [[new name]] `[[The Heir]]`\n\n| [[New name\\|The Heir]] |\n"
    )
    assert yaml.safe_load(head) == {
        "kind": "note",
        "location": "[[New name]]",
        "Ally": "[[New name|The Heir]]",
        "Level": 3,
    }


@pytest.mark.parametrize(
    ("name", "safe"),
    [
        ("a/b\\c:d*", "a b c d"),
        ("CON", "_CON"),
        ("nul.txt", "_nul.txt"),
        ("..", "Untitled"),
        (".git. ", "git"),
        ("語" * 120, "語" * 66),
    ],
)
def test_names_are_safe_on_every_system(name, safe):
    assert safe_name(name) == safe == safe_name(safe)


def test_an_own_download_has_facts_and_pictures_and_no_later_secret(table):
    picture = picture_for(table.ana, "red")
    note = journal.write(table.ana, "Mine", text=f"{picture}\n\n> [!secret]\n> Own words", facts="Age: 3")
    journal.edit(table.guide, note, text=f"{fresh(note).text}\n\n%% Qwguides %%")
    table.guide.do(table.url("remove-seat", table.ana.seat.pk))
    journal.edit(table.guide, note, text=fresh(note).text.replace("Own words", "Qwlater"), place="Qwplace")
    with ZipFile(BytesIO(b"".join(table.ana.get(f"/account/downloads/{table.ana.seat.pk}/")))) as archive:
        text = archive.read("journal/Notes/Mine.md").decode()
        assert archive.read(f"journal/attachments/{picture[3:-2]}") == bytes(Picture.objects.get().jpeg)
    assert "Age: 3" in text
    assert "Own words" in text
    assert "Qw" not in text


TITLES = [
    "Inn",
    "inn",
    "Inn (2)",
    "Café",
    "A/B",
    "Who?",
    "CON",
    "no",
    "010",
    "語 🐉",
    "It's: here",
    ".hidden",
    "x.md",
    "[a]",
]
FACTS = [
    "Age: 40",
    "Age: 41",
    "no pair",
    "%% Motive: gold %%",
    "%% secret: x %%",
    "secret: open",
    "tags: x",
    "Ally: [[Inn]]",
    "region: North",
    "a: 'b' #c",
    "type: npc",
    "x: null",
    "<!-- a\nb -->",
    "---",
    "%% open",
]
TEXTS = [
    "Words",
    "#tag",
    "---",
    "a: b",
    "%% c %%",
    "> [!secret]\n> Hush",
    "# Inn",
    "```\n[[Inn]]\n```",
    "![[gone.png]]",
    "[[Nowhere]]",
]


def write_at_random(table, choose):
    def some(items, most):
        return choose.sample(items, choose.randrange(most + 1))

    imported(
        table.guide,
        {"World/Inn.md": "[[Café]] ![[a.png|9]]", "a.png": png(), "Q: a?/c*.md": "[x](../World/Inn.md)"},
    )
    for number in range(12):
        person = choose.choice([table.guide, table.guide, table.ana])
        links = [
            f"[[{choose.choice([*TITLES[:-1], 'Alias 1', 'Alias 2'])}{choose.choice(['', '|x', '#h'])}]]"
            for _ in range(2)
        ]
        pictures = [picture_for(person, choose.choice(["red", "blue"]))] if choose.random() < 0.2 else []
        head = (
            {"picture": SimpleUploadedFile("a.png", png("red")), "caption": "no"}
            if choose.random() < 0.2
            else {}
        )
        journal.write(
            person,
            choose.choice(TITLES),
            choose.choice(["shared", "guides", "private"]),
            "\n\n".join([*some(TEXTS, 4), *some(links, 2), *pictures]),
            kind=choose.choice(["person", "note", "npc", "templates", "a/b"]),
            aliases=", ".join(some([f"Alias {number}", "yes", "1:2"], 2)),
            tags=", ".join(some(["tag", "two words", "010"], 2)),
            place=choose.choice(["", "Inn", "Alias 1", "Who?", "Nowhere"]) if person is table.guide else "",
            facts="\n".join(some(FACTS, 3)),
            **head,
        )


def pages_of(guide):
    """Without their links' addresses, which an export may rewrite."""
    rows = Note.objects.visible_to(guide.seat).values(*KEPT_FIELDS)
    return sorted(
        re.sub(r"\[\[[^\]]*\]\]|\]\([^)]*\)", "", str(row | {"place": bool(row["place"])})) for row in rows
    )


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.slow
def test_a_round_trip_changes_nothing(table, seed):
    write_at_random(table, random.Random(seed))
    files = exported(table.guide)
    assert len({name.casefold() for name in files}) == len(files)

    preview = preview_of(previewed(table.guide, files))
    assert preview.same == Note.objects.visible_to(table.guide.seat).count()
    assert (preview.new.count, preview.pictures, preview.refused.count) == (0, 0, 0)

    imported(table.outsider, files)
    assert pages_of(table.outsider) == pages_of(table.guide)
    assert exported(table.outsider) == files

    # Every link to a page that is there names its file, as Obsidian needs.
    titles = set(Note.objects.visible_to(table.guide.seat).values_list("title", flat=True))
    names = {posixpath.basename(name).removesuffix(".md").lower() for name in files}
    for text in (text.replace("```\n[[Inn]]", "") for name, text in files.items() if name.endswith(".md")):
        targets = (each.target for each in references_in(text) if each.target in titles)
        assert [target for target in targets if target.lower() not in names] == []
