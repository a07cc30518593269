"""Versions, Restore and deleted pages."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.models import Note
from journal import deleting, versions
from journal.models import Picture, Version
from rolls.models import Recap
from tests.support.journal import edit, editor, tell, write
from tests.support.people import fresh
from tests.support.scene import picture
from tests.transfer.files import downloaded, import_campaign
from toolkit.text import digest_of


def restore(person, note, age=1):
    return person.do(note.url("restore-version", note.versions.order_by("-pk")[age].pk))


def test_a_page_that_was_emptied_comes_back_with_its_picture(table):
    purse = write(table.ana, "Purse", text="Rope and oil", tags="gear", picture=picture())
    edit(table.ben, purse, title="x", text="", tags="", remove_picture="on")
    assert "<del>Rope and oil</del>" in table.ana.get(purse.url("note-history")).text
    restore(table.ana, purse)
    assert fresh(purse).digest == purse.digest
    assert table.ben.get(purse.url("note-picture", purse.picture_digest)).status_code == 200


def test_restoring_as_a_player_keeps_todays_secrets_and_as_the_guide_brings_back_who_knew(table):
    mill = write(table.guide, "Mill", text="Old\n\n> [!secret] First")
    tell(table.guide, mill, "First", table.ilse)
    edit(table.guide, mill, text="Old\n\n> [!secret] Second")
    edit(table.ben, mill, text="New")
    restore(table.ben, mill)
    assert ("Old" in fresh(mill).text, "Second" in fresh(mill).text, "First" in fresh(mill).text) == (
        True,
        True,
        False,
    )
    restore(table.guide, mill, age=3)
    assert "First" in table.ana.read(mill.url("journal-note"))


@pytest.mark.parametrize("mended", ["Odo", "Odo %% is Zyxxo %%", "Odo\n\n> [!secret] is Zyxxo"])
@pytest.mark.parametrize("readers", ["guides", "shared"])
def test_words_that_the_guide_took_out_are_not_in_a_players_history(table, readers, mended):
    odo = write(table.guide, "Odo", readers, "Odo is Zyxxo")
    edit(table.guide, odo, text=mended, readers="shared")
    assert "Zyxxo" not in table.ana.read(odo.url("note-history"))
    table.ana.refused(odo.url("restore-version", odo.versions.earliest("pk").pk))
    assert "Zyxxo" in table.guide.read(odo.url("note-history"))


def test_a_change_to_secrets_alone_shows_a_player_nothing(table):
    mill = write(table.guide, "Mill", text="Open")
    pages = [mill.url(name) for name in ("journal-note", "note-history")]
    before = [table.ana.read(path) for path in pages], editor(table.ana, mill), mill.edited_at
    edit(table.guide, mill, text="Open\n\n> [!secret] Zyxxo", facts="%% Age: 9 %%")
    assert (
        [table.ana.read(path) for path in pages],
        editor(table.ana, mill),
        fresh(mill).edited_at,
    ) == before


def test_what_was_written_in_private_stays_out_of_the_guides_history_and_export(table):
    diary = write(table.ana, "Diary", "private", "Zyxxo is dull")
    edit(table.ana, diary, text="All is well", readers="shared")
    edit(table.ana, diary, text="All is very well")
    assert "Zyxxo" in table.ana.read(diary.url("note-history"))
    assert "Zyxxo" not in table.guide.read(diary.url("note-history"))
    moved = import_campaign(table.outsider, downloaded(table.guide, table.url("export-campaign")))
    assert "Zyxxo" not in str(list(Version.objects.filter(campaign=moved).values()))
    restore(table.outsider, copy := moved.notes.get(title="Diary"))
    assert fresh(copy).text == "All is well"


def test_an_author_cannot_hide_or_delete_what_others_wrote(table):
    purse = write(table.ana, "Purse", text="Rope")
    edit(table.ben, purse, text="Rope and oil")
    assert 'value="private"' not in table.ana.get(purse.url("edit-note")).text
    for readers in ("private", "guides"):
        assert "Others have" in table.ana.refused(
            purse.url("edit-note"), **editor(table.ana, purse), readers=readers
        )
    assert "Others have" in table.ana.refused(purse.url("delete-note"))
    edit(table.ana, purse, text="Rope")
    assert "and oil" in table.ben.read(purse.url("note-history"))


def test_an_author_cannot_lock_others_out_of_what_they_wrote(table):
    purse = write(table.ana, "Purse", text="Rope")
    edit(table.ben, purse, text="Rope and oil")
    locking = editor(table.ana, purse) | {"text": "", "readers": "shared", "is_handout": "on"}
    assert "Others have" in table.ana.refused(purse.url("edit-note"), **locking)


def test_storage_grows_with_what_changed(table):
    text = " ".join(f"word{number}" for number in range(5000))
    long = write(table.ana, "Long", text=text)
    for number in range(5):
        edit(table.ana, long, text=(text := text.replace(f"word{number + 1}00 ", "changed ")))
        edit(table.ana, long)
    assert long.versions.count() == 6
    assert len(json.dumps(list(long.versions.values_list("patch")))) < 400


def test_history_is_paged(table, monkeypatch):
    monkeypatch.setattr(versions, "CHANGES_A_PAGE", 2)
    note = write(table.ana, text="one")
    for text in ("two", "three"):
        edit(table.ana, note, text=text)
    second = note.versions.order_by("pk")[1].pk
    assert f"?before={second}" in table.ana.get(note.url("note-history")).text
    older = table.ana.get(note.url("note-history"), before=second).text
    assert (">one</p>" in older, "three" in older, "Older" in older) == (True, False, False)


def test_a_deleted_page_waits_thirty_days_for_its_keepers(table):
    shown = table.ana.do(table.url("add-picture"), upload=picture()).text
    note = write(table.ana, "Qwillow", text=shown)
    table.ana.do(note.url("delete-note"))
    assert [
        "Qwillow" in each.read(table.url("deleted-notes")) for each in (table.guide, table.ana, table.ben)
    ] == [True, True, False]
    table.ben.refused(note.url("bring-note-back"))
    table.ana.do(note.url("bring-note-back"))
    assert "Qwillow" in table.ben.read(table.url("journal"))
    for days, is_kept in ((29, True), (32, False)):
        Note.objects.filter(pk=note.pk).update(deleted_at=timezone.now() - timedelta(days=days))
        deleting.erase_old_notes()
        assert Note.objects.filter(pk=note.pk).exists() == Picture.objects.exists() == is_kept


def test_a_recap_has_a_history_and_publishes_no_secret(table):
    table.open_session()
    first, path = "We won. %% Zyxxo %%\n\n> [!secret] Qwillow", table.url("edit-recap", 1)
    table.guide.do(path, text=first, opened_digest=digest_of(""), publish="")
    table.guide.do(path, text="", opened_digest=digest_of(first))
    assert Recap.objects.get().text == "We won."
    assert "<del>We won." in table.guide.get(table.url("recap-history", 1)).text
    table.guide.do(table.url("restore-recap", 1, Version.objects.filter(note=None).earliest("pk").pk))
    assert Recap.objects.get().draft == first


def test_a_picture_in_a_recap_is_seen_once_that_is_published_and_goes_with_the_campaign(table):
    table.open_session()
    shown, path = table.ana.do(table.url("add-picture"), upload=picture()).text, table.url("edit-recap", 1)
    for publishing, status in (({}, 404), ({"publish": ""}, 200)):
        table.guide.do(path, text=shown, opened_digest=digest_of(""), **publishing)
        assert table.ben.get(table.url("journal-picture", shown[3:19])).status_code == status
    moved = import_campaign(table.outsider, downloaded(table.guide, table.url("export-campaign")))
    assert table.outsider.get(moved.url("journal-picture", shown[3:19])).status_code == 200


def test_mending_a_spelling_leaves_players_their_history(table):
    purse = write(table.ana, "Purse", text="teh rope")
    edit(table.ben, purse, text="teh rope and oil")
    edit(table.guide, purse, text="the rope and oil")
    assert "Saved by Ben" in table.ana.read(purse.url("note-history"))


def test_a_clash_shows_the_facts_that_it_would_replace(table):
    purse = write(table.ana, "Purse")
    opened = editor(table.ana, purse)
    edit(table.ben, purse, facts="Silver: 40")
    assert "Silver: 40" in table.ana.do(purse.url("edit-note"), **opened, facts="Gold: 2").text


def test_an_earlier_picture_is_restored_on_another_site_too(table):
    edit(table.ana, write(table.ana, "Purse", picture=picture()), remove_picture="on")
    moved = import_campaign(table.outsider, downloaded(table.guide, table.url("export-campaign")))
    restore(table.outsider, moved.notes.get(title="Purse"))
    assert moved.notes.get(title="Purse").picture.jpeg
