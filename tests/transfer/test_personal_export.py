"""Everyone can download what is theirs, also after leaving, and nothing that they may not read."""

import json
from io import BytesIO
from zipfile import ZipFile

import pytest

from campaigns.models import Note
from journal.pictures import name_of
from tests.support.people import fresh
from tests.transfer.files import downloaded, import_persona, jpeg
from toolkit.text import digest_of


def own(person):
    with ZipFile(BytesIO(downloaded(person, f"/account/downloads/{person.seat.pk}/"))) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def words_of(person):
    return b" ".join(name.encode() + content for name, content in own(person).items()).decode(errors="ignore")


def remove_ana(table):
    table.guide.do(table.url("remove-seat", table.ana.seat.pk))


GOING = {
    "seated": lambda table: None,
    "left": lambda table: table.ana.do(table.url("leave")),
    "removed": remove_ana,
    "deleted": lambda table: table.guide.do(table.url("delete-campaign"), name="The Salt Road"),
}


@pytest.mark.parametrize("how", GOING)
def test_a_player_gets_her_notes_pictures_and_sheets(played, how):
    played.ben.do(played.url("table-note"), text="Ben's whisper", secrecy="private")
    GOING[how](played)
    files = own(played.ana)
    assert set(files) == {
        "README.txt",
        "journal/Private/Ana's private page.md",
        "journal/Notes/Ana's guides page.md",
        f"journal/attachments/{name_of(jpeg())}",
        "sheets/1-ilse.geoza-persona.json",
        "sheets/1-ilse.md",
        "table-notes.md",
    }
    assert files[f"journal/attachments/{name_of(jpeg())}"] == jpeg()
    assert files["sheets/1-ilse.md"] == b"# Ilse\n\n## Private notes\n\nOwes the Duke\n"
    assert b"I pocket the ring" in files["table-notes.md"]
    assert b"whisper" not in files["table-notes.md"]
    elsewhere = played.outsider.seat.campaign
    ilse = import_persona(played.outsider, elsewhere, files["sheets/1-ilse.geoza-persona.json"])
    assert (ilse.private_notes, ilse.points["xp"]) == ("Owes the Duke", 3)


def test_nothing_that_was_written_after_she_left(played):
    remove_ana(played)
    note = Note.objects.get(readers="guides")
    played.guide.do(note.url("edit-note"), title="Traitor", text="Traitor", opened_digest=note.digest)
    secret = {"field": "private_notes", "text": "Traitor", "opened_digest": digest_of("Owes the Duke")}
    played.guide.do(played.ilse.url("notes"), **secret)
    played.guide.do(played.url("rename-campaign"), name="Traitor")
    assert fresh(note).text == fresh(played.ilse).private_notes == played.campaign.name == "Traitor"

    assert "Ana's private page" in words_of(played.ana)
    assert "Owes the Duke" in words_of(played.ana)
    named = played.ana.get(f"/account/downloads/{played.ana.seat.pk}/")["Content-Disposition"]
    assert "traitor" not in (words_of(played.ana) + played.ana.read("/account/downloads/") + named).lower()


def test_a_spectator_gets_her_sheet_as_she_can_read_it(played):
    played.guide.do(played.url("set-role", played.ana.seat.pk), role="spectator")
    assert "Owes the Duke" not in played.ana.read(played.ilse.url("sheet"))
    assert json.loads(own(played.ana)["sheets/1-ilse.geoza-persona.json"])["private_notes"] == ""


def test_a_guide_who_has_left_gets_no_npc(played):
    played.campaign.personas.create(
        seat=played.guide.seat, name="Masked Duke", is_npc=True, build_json=played.ilse.build_json
    )
    assert "Masked Duke" in words_of(played.guide)
    assert "Ana's" not in words_of(played.guide)
    played.guide.do(played.url("set-role", played.ben.seat.pk), role="guide")
    played.guide.do(played.url("leave"))
    assert "Masked Duke" not in words_of(played.guide)
    assert "Marta's private page" in words_of(played.guide)


def test_the_pages_that_point_to_it(played):
    link = f"/account/downloads/{played.ana.seat.pk}/"
    assert "leaves out the journal pages" in played.guide.read(played.url("seats"))
    assert link in played.ana.get(played.url("seats")).text
    assert link not in played.guide.get(f"/as/{played.ana.seat.pk}{played.url('seats')}").text
    assert played.guide.get(link).status_code == 404
    remove_ana(played)
    for path in ("/account/", "/account/delete/", played.url("table")):
        assert 'href="/account/downloads/"' in played.ana.get(path).text
    assert link in played.ana.get("/account/downloads/").text
