"""The journal's front and lists, sharing many pages, and pictures in the text."""

import re
from io import BytesIO

from django.db import connection
from django.test.utils import CaptureQueriesContext
from PIL import Image

from journal.views import contents
from tests.support.journal import edit, take_back, tell, write
from tests.support.people import fresh
from tests.support.scene import picture


def test_the_front_has_each_kind_with_faces_and_opening_lines(table):
    text = (
        "# Odo\n\n%% Zyxxo %%A **ferryman** of [[Ostrel|the town]], and [old](x.md).\n\n> [!secret] Qwillow"
    )
    odo = write(table.guide, "Odo", text=text, kind="person", picture=picture(), facts="Age: 40")
    write(table.guide, "Gull", new_kind="Ship")
    front = table.ana.read(table.url("journal"))
    assert "People Odo A ferryman of the town, and old. Ship G Gull" in front
    face = table.ana.get(re.search(r'class="face" src="([^"]+)', table.ana.get(table.url("journal")).text)[1])
    assert Image.open(BytesIO(face.content)).size == (240, 240)
    assert "Age 40" in table.ana.read(odo.url("journal-note"))


def test_a_long_list_is_paged_by_title_with_a_way_to_each_letter(table, monkeypatch):
    monkeypatch.setattr(contents, "NOTES_A_PAGE", 2)
    notes = {title: write(table.ana, title, tags="Old, new") for title in ("Cove", "The Ash", "Élan", "Bay")}
    first = table.ana.get(table.url("journal"), tag="old").text
    assert re.findall('item-name">([^<]*)', first) == ["The Ash", "Bay"]
    assert f'after={notes["Cove"].pk}">E<' in first
    rest = table.ana.get(table.url("journal"), tag="old", after=notes["Bay"].pk).text
    assert re.findall('item-name">([^<]*)', rest) == ["Cove", "Élan"]


def test_many_pages_are_shared_at_once_and_hidden_again(table):
    notes = [write(table.guide, f"Place {number}", "guides", kind="place") for number in range(3)]
    others = [write(table.guide, "Odo", "guides"), write(table.guide, "Mine", "private", kind="place")]

    def whole_list():
        return re.search(
            r'name="whole_list" value="(\w+)', table.guide.get(table.url("journal"), kind="place").text
        )[1]

    share = {"kind": "place", "whole_list": whole_list(), "new_readers": "shared"}
    notes.append(write(table.guide, "Lair", "guides", kind="place"))
    assert "has changed" in table.guide.refused(table.url("share-notes"), **share)
    table.guide.do(table.url("share-notes"), **share | {"whole_list": whole_list()})
    assert [fresh(note).readers for note in notes + others] == ["shared"] * 4 + ["guides", "private"]
    table.guide.do(notes[3].url("reveal-note"))
    table.guide.do(table.url("share-notes"), note=[notes[3].pk], new_readers="guides")
    assert not [name for name in ("table", "journal") if "Lair" in table.ana.read(table.url(name))]
    assert "Tick at least" in table.guide.refused(table.url("share-notes"), new_readers="shared")


def test_a_picture_in_the_text_has_the_readers_of_the_words_around_it(table):
    shown = table.guide.do(table.url("add-picture"), upload=picture()).text
    path = table.url("journal-picture", shown[3:19])

    def seen():
        return [each.get(path).status_code == 200 for each in (table.guide, table.ana, table.ben)]

    table.seat_party()
    assert seen() == [True, False, False]
    mill = write(table.guide, "Mill", "guides", f"> [!secret] See {shown[:-2]}|170]]")
    learning = tell(table.guide, mill, "See", table.ilse)
    assert seen() == [True, True, False]
    assert (
        f'<img src="{path}" alt="A picture" loading="lazy" width="170">'
        in table.ana.get(table.url("table")).text
    )
    take_back(table.guide, learning)
    assert seen() == [True, False, False]
    edit(table.guide, mill, text=shown, readers="shared")
    assert seen() == [True, True, True]


def test_queries_do_not_grow_with_pages_links_or_secrets(table):
    hub = write(table.guide, "Hub", text="> [!secret] First")
    tell(table.guide, hub, "First", table.ilse)

    def counts():
        paths = [table.url(name) for name in ("journal", "known-secrets", "table")]
        paths += [hub.url(name) for name in ("journal-note", "note-history", "note-mentions")]
        for person in (table.guide, table.ana):
            for path in paths:
                person.read(path)
                with CaptureQueriesContext(connection) as queries:
                    person.read(path)
                yield len(queries)

    few = list(counts())
    for number in range(4):
        write(
            table.guide,
            f"Spoke {number}",
            text="[[Hub]]",
            kind=f"kind {number}",
            place="Hub",
            picture=picture(),
        )
        edit(table.guide, hub, text=f"{fresh(hub).text}\n\n[[Spoke {number}]]\n\n> [!secret] Also {number}")
        tell(table.guide, hub, f"Also {number}", table.ilse)
    assert all(many <= max(count, 11) for many, count in zip(counts(), few, strict=True))
    assert max(few) <= 12
