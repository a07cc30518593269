"""Where importing notes meets secrets, and the pages that were there before."""

import pytest

from tests.support.journal import edit, editor, links_of, write
from tests.support.people import fresh
from tests.support.vaults import exported, imported, png, preview_text

LONG = "He rows the crossing, and has never been seen to eat."


def shared(table, files):
    notes = imported(table.guide, files)
    table.guide.do(table.url("share-notes"), note=[note.pk for note in notes.values()], new_readers="shared")
    return notes


@pytest.mark.parametrize(
    "text",
    [
        "> [!secret]\n\nZyxxo",
        *(
            f"> [!{name}] Zyxxo"
            for name in ("spoiler", "hidden", "private", "gm_only", "dmnote", "secret_door")
        ),
        "[the old\nbeggar](Villains/Zyxxo.md)",
        "[a man][1]\n\n[1]: Villains/Zyxxo.md",
        "[![x](a.png)](Villains/Zyxxo.md)",
    ],
)
def test_what_a_note_means_to_hide_stays_hidden_once_it_is_shared(table, text):
    note = shared(table, {"Road.md": f"Open\n\n{text}\n\n# End", "a.png": png()})["Road"]
    assert "Zyxxo" not in table.ana.get(note.url("journal-note")).text + str(exported(table.ana))
    assert "No page that" in table.ana.read(table.url("journal"), search="Zyxxo")
    edit(table.guide, note, title="Saved")


def test_a_link_that_was_rewritten_for_obsidian_comes_back_as_it_was(table):
    write(table.guide, "Zyxxo", "guides", aliases="The Beggar")
    rumour = write(table.ana, "Rumour", text="Who is [[The Beggar]]?")
    files = exported(table.guide)
    assert "[[Zyxxo|The Beggar]]" in files["Notes/Rumour.md"]
    imported(table.guide, files | {"Notes/Rumour.md": files["Notes/Rumour.md"] + "More"}, all="on")
    assert editor(table.ana, rumour)["text"] == "Who is [[The Beggar]]?\nMore"


def test_a_files_name_leads_to_its_page_only_from_imported_notes(table):
    notes = shared(table, {"Aldric.md": "---\ntitle: The Beggar\n---\nHi", "Road.md": "[[Aldric|He]]"})
    guess = write(table.ana, text="[[Aldric]]")
    assert [links_of(table.ana, each) for each in (notes["Road"], guess)] == [
        [("He", "The Beggar")],
        [("Aldric", None)],
    ]


def test_an_imported_namesake_takes_only_its_own_vaults_links(table):
    old, road = write(table.guide, "Harbour"), write(table.guide, "Road", text="[[Harbour]]")
    notes = shared(table, {"Harbour.md": LONG, "World/Lane.md": "[[Harbour]]"})
    for source, target in ((road, old), (notes["World/Lane"], notes["Harbour"])):
        assert f'href="{target.url("journal-note")}"' in table.ana.get(source.url("journal-note")).text


def test_a_note_that_was_renamed_in_obsidian_renames_its_page(table):
    notes = shared(table, {"Odo.md": f"# Odo\n{LONG}", "Mill.md": "[[Odo]]"})
    again = imported(table.guide, {"Odo Marsh.md": f"# Odo Marsh\n{LONG}", "Mill.md": "[[Odo Marsh]]"})
    assert again == {"Odo Marsh": notes["Odo"], "Mill": notes["Mill"]}
    assert links_of(table.ana, notes["Mill"]) == [("Odo Marsh", "Odo Marsh")]


def test_a_players_export_does_not_take_the_secrets_out_of_a_page(table):
    note = shared(table, {"People/Odo.md": f"{LONG} %% Zyxxo %%"})["People/Odo"]
    assert "none of the page's secrets" in preview_text(table.guide, exported(table.ana))
    imported(table.guide, exported(table.ana) | {"New.md": "Hi"})
    assert "Zyxxo" in fresh(note).text


def test_lists_of_links_remarks_footnotes_and_linked_pictures_are_kept(table):
    head = "allies: ['[[Ana]]', '[[Bo]]']\nstatus: alive # for now\ncssclasses: wide"
    text = "Odo[^1] is ==gone==. [![Map](a.png)](a.png)\n\n[^1]: Deceased"
    note = shared(table, {"Odo.md": f"---\n{head}\n---\n{text}", "a.png": png()})["Odo"]
    page = table.ana.get(note.url("journal-note")).text
    assert [part in page for part in ("[^1]: Deceased", "<mark>gone", 'alt="Map"', "cssclasses")] == [
        True,
        True,
        True,
        False,
    ]
    assert (
        "allies:\n- '[[Ana]]'\n- '[[Bo]]'\nstatus: alive\ncssclasses: wide\n# for now"
        in exported(table.guide)["Odo.md"]
    )
