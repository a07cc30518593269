"""A persona and its page are one thing."""

from campaigns.models import Note
from tests.support.journal import edit, editor, write
from tests.support.people import fresh
from tests.support.scene import picture


def new_npc(table, name="Zyxxo", count=1):
    table.guide.do(table.url("new-npc"), name=name, attributes="Aura 3", count=count)
    return table.campaign.personas.latest("pk")


def test_a_persona_has_a_page_once_it_is_finished_which_follows_its_name_and_player(table):
    table.draft(table.ben, "Unfinished")
    page = fresh(table.ilse).note
    assert [note.title for note in Note.objects.all()] == ["Ilse"]
    edit(table.ana, page, text="A ferrywoman")
    table.ben.refused(page.url("edit-note"), title="Ilse")
    table.ana.do(table.ilse.url("rename"), name="Ilse Varrow")
    table.guide.do(table.ilse.url("hand-over"), heir=table.ben.seat.pk)
    assert editor(table.ben, page)["title"] == "Ilse Varrow"
    table.ana.refused(page.url("edit-note"), title="Ilse Varrow")
    assert "sheet" in table.ben.refused(page.url("edit-note"), **editor(table.ben, page) | {"title": "Other"})
    assert "sheet" in table.guide.refused(page.url("delete-note"))


def test_players_read_a_shown_npcs_page_and_never_its_sheet(table):
    npc = new_npc(table)
    assert 'hx-confirm="Players will' not in table.guide.get(table.url("table"), persona=npc.pk).text
    edit(table.guide, npc.note, text="Tall\n\n> [!secret] Qwillow")
    table.guide.do(npc.url("change-portrait"), portrait=picture())
    face = npc.note.url("note-face", fresh(npc).portrait_digest)
    assert 'hx-confirm="Players will' in table.guide.get(table.url("table"), persona=npc.pk).text
    assert [table.ana.get(path).status_code for path in (npc.note.url("journal-note"), face)] == [404, 404]

    table.guide.do(npc.url("npc-hidden"), shown="")
    page = table.ana.get(npc.note.url("journal-note")).text
    assert ("Tall" in page, "Qwillow" in page, npc.url("sheet") in page) == (True, False, False)
    assert [table.ana.get(path).status_code for path in (face, npc.url("sheet"))] == [200, 404]

    table.guide.do(npc.note.url("reveal-note"))
    table.guide.do(npc.url("npc-hidden"))
    assert not [name for name in ("table", "journal") if "Zyxxo" in table.ana.read(table.url(name))]


def test_an_npc_takes_the_page_that_was_written_for_it_and_leaves_its_readers_alone(table):
    written = write(table.guide, "zyxxo", "guides", "The traitor")
    table.guide.do(table.url("fight-start"), kind="fight", persona_ids=[table.ilse.pk])
    table.guide.do(table.url("fight-opponents"), name="Zyxxo", count=1, shown="on", attributes="Aura 3")
    npc = table.campaign.personas.get(name="Zyxxo")
    assert (npc.hidden, npc.note, npc.note.readers) == (False, written, "guides")


def test_one_of_a_crowd_has_no_page_until_one_is_written(table):
    guard = new_npc(table, "Guard", count=2)
    assert not Note.objects.exists()
    assert write(table.guide, "Guard 2", "guides").persona == guard


def test_a_hidden_npcs_new_name_waits_until_it_is_shown(table):
    write(table.guide, "Stranger")
    npc = new_npc(table, "Stranger")
    table.guide.do(npc.url("rename"), name="Zyxxo")
    assert "Zyxxo" not in table.ana.read(table.url("journal"))
    table.guide.do(npc.url("npc-hidden"), shown="")
    assert "Zyxxo" in table.ana.read(table.url("journal"))


def test_an_npc_that_is_put_away_leaves_only_a_page_that_has_words(table):
    wolf, odo = new_npc(table, "Wolf"), new_npc(table, "Odo")
    edit(table.guide, odo.note, text="A ferryman")
    for npc in (wolf, odo):
        table.guide.do(npc.url("npc-put-away"))
    assert [name in table.guide.read(table.url("journal")) for name in ("Wolf", "Odo")] == [False, True]
    table.guide.do(odo.note.url("delete-note"))
    table.guide.do(wolf.url("bring-back"))
    assert [name in table.guide.read(table.url("journal")) for name in ("Wolf", "Odo")] == [True, False]


def test_a_persona_takes_its_players_page_and_that_pages_secrets_go_with_it(table):
    page = write(table.ana, "Ilse", text="> [!secret] Qwillow")
    assert table.ilse.note == page
    edit(table.ana, page, text=page.text.replace("Qwillow", "An heir"))
    table.guide.do(table.ilse.url("hand-over"), heir=table.ben.seat.pk)
    assert ["An heir" in each.read(page.url("journal-note")) for each in (table.ana, table.ben)] == [
        False,
        True,
    ]
    assert "Qwillow" not in table.ben.read(page.url("note-history"))
