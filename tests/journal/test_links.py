"""Links, names that link themselves, and what points to a page."""

import re

import pytest

from campaigns.models import Note
from journal.directory import Directory, restamp
from tests.history.reading import publish
from tests.support.geoza import ROLL_A
from tests.support.journal import edit, editor, links_of, links_on, tell, write
from tests.support.people import fresh
from tests.transfer.files import downloaded, import_campaign
from toolkit.markdown import as_html, opening


@pytest.mark.parametrize(
    ("written", "words"),
    [
        ("[[élan’s mill]]", "élan’s mill"),
        ("[[Elan's Mill|the mill]]", "the mill"),
        ("| A |\n|-|\n| [[Élan's Mill\\|the mill]] |", "the mill"),
        ("[[Places/Élan's Mill]]", "Élan's Mill"),
        ("[[Élan's Mill#The wheel]]", "Élan's Mill › The wheel"),
        ("[the mill](../%C3%89lan's%20Mill.md#top)", "the mill"),
        ("[[The Wheel]]", "The Wheel"),
        ("![[Élan's Mill]]", "Élan's Mill"),
    ],
)
def test_each_way_of_writing_a_link_leads_there_and_back(table, written, words):
    mill = write(table.guide, "Élan's Mill", aliases="The Wheel")
    road = write(table.guide, "Road", text=written)
    assert links_of(table.ana, road) == [(words, mill.title)]
    assert links_of(table.ana, mill) == [("Road", "Road")]


def test_a_link_to_a_missing_page_offers_to_write_it(table):
    road = write(table.ana, "Road", text="[[The ford]]")
    assert f"{table.url('unwritten')}?title=The+ford" in table.ana.get(road.url("journal-note")).text
    assert (
        f"{table.url('new-note')}?title=The+ford"
        in table.ana.get(table.url("unwritten"), title="The ford").text
    )
    write(table.ben, "The Ford")
    assert links_of(table.ana, road) == [("The ford", "The Ford")]


def test_to_a_player_a_hidden_page_is_as_one_that_does_not_exist(table):
    road = write(table.guide, "Road", text="To [[The lair]].", place="The lair", tags="way")
    table.guide.do(table.url("table-note"), text="You hear of the lair, and [[The lair]].")
    paths = [road.url(name) for name in ("journal-note", "edit-note", "note-history", "note-mentions")]
    paths += [table.url(name) for name in ("journal", "table", "log", "new-note", "known-secrets")]
    paths += [f"{table.url('journal')}?{query}" for query in ("all=1", "search=lair", "kind=den", "tag=way")]
    paths += [f"{table.url(name)}?title=The lair" for name in ("unwritten", "note-names")]

    def seen():
        pages = (table.ana.client.get(path).text for path in paths)
        return [re.sub(r'(data-revision=|csrfmiddlewaretoken" value=)"\w+"', "", page) for page in pages]

    before = seen()
    write(table.guide, "The lair", "guides", "By the [[Road]]", kind="den", tags="way", place="Road")
    assert seen() == before


def test_a_handouts_labelled_link_does_not_name_a_hidden_page(table):
    write(table.guide, "Zyxxo", "guides")
    text = "[[Zyxxo|A beggar]] and [a boy](Villains/Zyxxo.md) and [[Zyxxo folder/Odo]]"
    letter = write(table.guide, "Letter", text=text, is_handout="on")
    table.guide.do(table.url("table-note"), text="[[Zyxxo|A beggar]] nods")
    assert links_of(table.ana, letter) == [("A beggar", None), ("a boy", None), ("Odo", None)]
    for path in (
        letter.url("journal-note"),
        letter.url("note-history"),
        table.url("table"),
        table.url("journal"),
    ):
        assert "Zyxxo" not in table.ana.get(path).text
    assert "Zyxxo" not in b"".join(table.ana.get(table.url("log-csv"))).decode()
    assert "Letter" not in table.ana.read(table.url("journal"), search="Zyxxo")
    assert "0 found" in table.ana.read(table.url("log"), q="Zyxxo")


def test_a_link_inside_a_secret_points_back_only_for_those_who_know_it(table):
    mill = write(table.guide, "Mill")
    duke = write(table.guide, "Duke", text="> [!secret] He owns the [[Mill]]")
    table.seat_party()
    tell(table.guide, duke, "owns", table.ilse)
    assert [links_of(each, mill) for each in (table.ana, table.ben)] == [[("Duke", "Duke")], []]


def test_renames_are_followed_even_to_another_site(table):
    mill = write(table.guide, "Old mill")
    for number in range(10):
        write(table.ana, f"Page {number}", text="See [[Old mill]] and [[Old mill|it]].")
    table.open_session()
    publish(table, "We slept at [[Old mill]].")
    edit(table.guide, mill, title="Harrow Mill")
    moved = import_campaign(table.outsider, downloaded(table.guide, table.url("export-campaign")))
    for person, campaign in ((table.ana, table.campaign), (table.outsider, moved)):
        notes = {note.title: note for note in campaign.notes.all()}
        assert links_of(person, notes["Page 3"]) == [("Harrow Mill", "Harrow Mill"), ("it", "Harrow Mill")]
        assert len(links_of(person, notes["Harrow Mill"])) == 10
        assert links_on(person, campaign.url("recap", 1)) == [("Harrow Mill", "Harrow Mill")]


def test_links_stay_with_a_renamed_page_when_another_takes_its_old_title(table):
    first = write(table.guide, "Mill")
    road = write(table.guide, "Road", text="To the [[Mill]].")
    edit(table.guide, first, title="Burnt mill")
    write(table.guide, "Mill")
    later = write(table.guide, "Lane", text="To the [[Mill]].")
    assert [links_of(table.ana, each) for each in (road, later)] == [
        [("Burnt mill", "Burnt mill")],
        [("Mill", "Mill")],
    ]


@pytest.mark.parametrize("how", ["edit", "reveal", "share"])
def test_a_title_that_the_table_never_saw_leads_only_from_the_guides_own_links(table, how):
    page = write(table.guide, "Prince Aldric", "guides")
    road = write(table.guide, "Road", text="[[Prince Aldric|A man]] waits.", place="Prince Aldric")
    guess = write(table.ana, "Rumour", text="[[Prince Aldric]] is dead.")
    table.open_session()
    publish(table, "We met [[Prince Aldric|a man]].")
    edit(table.guide, page, title="The beggar", readers="shared" if how == "edit" else "guides")
    if how != "edit":
        assert "beggar" not in editor(table.ana, road)["text"]
        path = page.url("reveal-note") if how == "reveal" else table.url("share-notes")
        table.guide.do(path, note=page.pk, new_readers="shared")
    table.guide.do(table.url("table-note"), text="Prince Aldric is dead, they say.")
    assert links_on(table.ana, table.url("table")) == []
    assert links_of(table.ana, guess) == [("Prince Aldric", None)]
    assert links_of(table.ana, road) == [("The beggar", "The beggar"), ("A man", "The beggar")]
    assert links_on(table.ana, table.url("recap", 1)) == [("a man", "The beggar")]
    assert "beggar" not in table.ana.read(table.url("note-names"), title="Prince")
    assert not [each for each in (page, road) if "Aldric" in table.ana.get(each.url("note-history")).text]


def test_renaming_one_of_two_namesakes_keeps_each_link_where_it_led(table):
    first, second = (write(table.guide, "Guard") for _ in range(2))
    road = write(table.ana, "Road", text="[[Guard]]")
    edit(table.guide, second, title="Sentry")
    assert fresh(road).text == "[[Guard]]"
    edit(table.guide, second, title="Guard")
    edit(table.guide, first, title="Captain")
    assert links_of(table.ana, road) == [("Captain", "Captain")]


def test_namesakes_are_told_apart_as_in_obsidian(table):
    paths = ("Guard", "North/Guard", "South/Guard", "South/Keep/Guard")
    ids = {path: write(table.guide, "Guard").pk for path in paths}
    for path, pk in ids.items():
        Note.objects.filter(pk=pk).update(path=path)
    restamp(table.guide.seat.campaign)
    resolve = Directory(table.guide.seat).resolve
    asked = [
        ("Guard", "North"),
        ("North/Guard", ""),
        ("Keep/Guard", ""),
        ("../Guard", "South/Keep"),
        ("./Guard", "North"),
    ]
    assert [resolve(*each).path for each in asked] == [paths[at] for at in (0, 1, 3, 2, 1)]


def test_completion_offers_titles_and_aliases_by_their_start_first(table):
    for title, aliases in (("Old Mill", ""), ("Miller Odo", ""), ("Hamill", ""), ("Ilsa", "Milady")):
        write(table.guide, title, aliases=aliases)
    offered = re.findall('value="([^"]*)"', table.ana.get(table.url("note-names"), title="MIL").text)
    assert offered == ["Ilsa|Milady", "Miller Odo", "Old Mill", "Hamill"]


def test_pages_lie_in_one_another(table):
    write(table.guide, "Ostrel", kind="place", place="Quay")
    quay = write(table.guide, "Quay", kind="place", place="[[Ostrel]]")
    odo = write(table.ana, "Odo", kind="person", place="quay")
    assert "Person in Quay, Ostrel" in table.ben.read(odo.url("journal-note"))
    assert "What lies here Odo Ostrel" in table.ben.read(quay.url("journal-note"))
    assert "No page is called" in table.ana.refused(
        table.url("new-note"), title="T", readers="shared", place="Nowhere"
    )


@pytest.mark.parametrize(
    ("said", "linked"),
    [
        ("We ask the masked duke's man.", [("the masked duke", "The Masked Duke")]),
        ("Masked Duke, or Duke?", [("Masked Duke", "The Masked Duke"), ("Duke", "Duke")]),
        ("Will will go to SØREN, not to Willow", [("Will", "Will"), ("SØREN", "Soren")]),
        ("His Grace <b>bows</b>", [("His Grace", "The Masked Duke")]),
        ("去北京吧", [("北京", "北京")]),
    ],
)
def test_names_link_themselves_in_talk_and_recaps(table, said, linked):
    for title in ("Duke", "Will", "Soren", "北京"):
        write(table.guide, title)
    write(table.guide, "The Masked Duke", aliases="His Grace")
    table.open_session()
    table.ben.do(table.url("table-note"), text=said)
    publish(table, said)
    assert links_on(table.ana, table.url("table")) == links_on(table.ana, table.url("recap", 1)) == linked
    assert "<b>bows" not in table.ana.get(table.url("table")).text


def test_a_name_links_only_for_those_who_may_read_its_page(table):
    write(table.guide, "Ostrel", "guides")
    write(table.ana, "Harrow", "private")
    table.ben.do(table.url("table-note"), text="Ostrel and Harrow")
    seen = [
        [words for words, _ in links_on(each, table.url("table"))]
        for each in (table.guide, table.ana, table.ben)
    ]
    assert seen == [["Ostrel"], ["Harrow"], []]
    assert links_on(table.guide, f"/as/{table.ana.seat.pk}{table.url('table')}") == []


def test_a_page_gathers_where_it_came_up_even_before_it_was_written(table):
    table.open_session()
    table.ben.do(table.url("table-note"), text="We will reach Will at the old mill.")
    table.ben.do(table.url("table-note"), text="An old man at a mill. We will see.")
    table.ana.do(table.url("table-note"), text="I burn [[Old Mill|it]]", secrecy="private")
    publish(table, "The *Old Mill* stood.")
    mill, will = write(table.guide, "Old Mill"), write(table.guide, "Will")
    page = table.ben.read(mill.url("note-mentions"))
    assert "Last seen in Session 1" in page
    assert "Session 1 ×1 Recap 1 Ben: We will reach" in page
    assert "burn" not in page
    assert "Session 1 ×2 Recap 1 Ana: I burn" in table.ana.read(mill.url("note-mentions"))
    assert "Session 1 ×1 Ben" in table.ben.read(will.url("note-mentions"))
    assert "1 found about Old Mill" in table.ben.read(table.url("log"), note=mill.pk)


def test_a_personas_page_gathers_its_rolls_under_any_name(table):
    table.roll(table.ana, table.ilse, **ROLL_A)
    table.ana.do(table.ilse.url("rename"), name="Odo")
    assert "Ilse · Dodge" in table.ben.read(fresh(table.ilse).note.url("note-mentions"))
    assert ("Ilse", "Odo") in links_on(table.ben, table.url("table"))


def test_obsidians_marks_read_sensibly():
    drawn = as_html(
        "> [!tip]- Mind *it*\n> Now<br>then\n\n- [x] Done\n- [ ] Not\n\n> [!warning]\n\n`[[code]]`"
    )
    for part in (
        "<strong>Mind <em>it</em></strong>",
        "Now<br>\nthen",
        "☑ Done",
        "☐ Not",
        "Warning",
        "<code>[[code]]",
    ):
        assert part in drawn


def test_a_title_with_marks_that_a_link_cannot_hold_is_completed_to_one_that_works(table):
    room = write(table.guide, "Room #3 [east]", aliases='"Cell, the", Pit')
    (link,) = re.findall('value="([^"]*)"', table.ana.get(table.url("note-names"), title="room").text)
    assert links_of(table.ana, write(table.ana, text=f"[[{link}]]")) == [("Room #3 east", room.title)]
    assert 'value="&#34;Cell, the&#34;, Pit"' in table.ana.get(room.url("edit-note")).text


def test_an_opening_never_ends_inside_a_link():
    assert opening("We met [[The heir|a beggar]] today", 22) == "We met …"


def test_a_guides_page_that_players_can_edit_is_read_without_its_hidden_titles_and_with_its_code(table):
    page = table.ana.get(write(table.guide, text="[[Zyxxo|A beggar]] `a[i](x)`").url("journal-note")).text
    assert ("Zyxxo" in page, "<code>a[i](x)</code>" in page) == (False, True)


def test_a_later_namesake_takes_no_link(table):
    heir = write(table.guide, "The heir", "guides")
    plot = write(table.guide, "Plot", "guides", "[[The heir]]")
    write(table.ana, "The heir")
    assert f'href="{heir.url("journal-note")}"' in table.guide.get(plot.url("journal-note")).text
    assert table.guide.get(table.url("note-names"), title="heir").text.count("<button") == 1


def test_a_private_pages_former_title_stays_its_authors(table):
    page = write(table.ana, "Zyxxo", "private")
    road = write(table.ana, "Road", text="[[Zyxxo]]")
    edit(table.ana, page, title="Notes", readers="shared")
    seen = [links_of(each, road) for each in (table.ana, table.ben, table.guide)]
    assert seen == [[("Notes", "Notes")], [("Zyxxo", None)], [("Zyxxo", None)]]
    moved = import_campaign(table.outsider, downloaded(table.guide, table.url("export-campaign")))
    assert moved.notes.get(title="Notes").former_titles == {}


def test_the_guide_can_unsay_a_title_that_the_table_saw(table):
    page = write(table.guide, "The traitor")
    road = write(table.guide, "Road", text="[[The traitor]]")
    table.ben.do(table.url("table-note"), text="Who is the traitor?")
    edit(table.guide, page, title="The beggar")
    assert links_on(table.ana, table.url("table")) == [("the traitor", "The beggar")]
    edit(table.guide, page, forget_titles="on")
    assert (links_on(table.ana, table.url("table")), fresh(road).text) == ([], "[[The beggar]]")


def test_a_page_does_not_gather_the_lines_of_a_longer_name(table):
    harrow, _ = write(table.guide, "Harrow"), write(table.guide, "Harrow Mill")
    table.guide.do(table.url("open-session"), title="To Harrow")
    for line in ("We reach Harrow Mill", "Harrow Mill lies near Harrow"):
        table.ben.do(table.url("table-note"), text=line)
    publish(table, "Harrow Mill burned.")
    page = table.ana.read(harrow.url("note-mentions"))
    assert ["lies near" in page, "We reach" in page, "Recap 1" in page] == [True, False, False]
    assert "Session 1 ×1" in page


def test_a_called_roll_is_gathered_once(table):
    table.guide.do(table.url("call"), persona_ids=[table.ilse.pk], choice="Aura", difficulty=7, results=0)
    table.ana.do(table.url("answer", table.newest("call").number, table.ilse.pk))
    assert table.ben.read(fresh(table.ilse).note.url("note-mentions")).count("Ilse · Aura") == 1
