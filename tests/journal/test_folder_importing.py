"""An import is what its preview showed, whole and once, however often a vault comes back."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from campaigns.models import Note
from journal.folders import applying, importing
from journal.folders.uploads import preview_of
from journal.models import ImportPart, NoteImport, Picture, Version
from journal.past import versions_seen
from tests.support import journal
from tests.support.people import fresh
from tests.support.vaults import (
    ONE_NOTE,
    accepted,
    address_of,
    exported,
    imported,
    large_vault,
    loose,
    png,
    preview_text,
    previewed,
    worked,
    zipped,
)

VAULT = {"World/Harbour.md": "Gulls and tar. ![[map.png]]", "Marl.md": "Mends nets.", "art/map.png": png()}


class Killed(BaseException):
    pass


def fail_at(monkeypatch, name, call, error):
    real, calls = getattr(applying, name), iter(range(1, 1000))

    def failing(*args):
        if next(calls) == call:
            raise error
        return real(*args)

    monkeypatch.setattr(applying, name, failing)


def share(table, note):
    table.guide.do(table.url("share-notes"), note=note.pk, new_readers="shared")


def test_new_pages_are_the_guides_alone_and_wait_for_the_answer(table):
    job = previewed(table.guide, VAULT)
    assert "2 new pages 1 picture" in table.guide.read(address_of(job))
    assert not Note.objects.exists()
    assert not Picture.objects.exists()
    table.guide.do(address_of(job))
    table.guide.do(address_of(job))
    worked(worked(job))
    table.guide.do(address_of(job))
    assert (
        list(Note.objects.values_list("readers", "is_by_guide", "is_handout")) == [("guides", True, True)] * 2
    )
    assert "Marl" in table.guide.read(table.url("journal"))
    assert "Marl" not in table.ana.read(table.url("journal"))
    assert list(ImportPart.objects.values_list("kind", flat=True)) == ["preview"]


@pytest.mark.parametrize(
    "again",
    [
        lambda: zipped(VAULT),
        lambda: zipped(VAULT, ""),
        lambda: zipped(VAULT, "Backups/2027/Renamed/"),
        lambda: loose({"Harbour.md": VAULT["World/Harbour.md"]}),
        lambda: zipped({"Moved/Harbour.md": VAULT["World/Harbour.md"]}),
    ],
)
def test_the_same_notes_in_another_wrapping_change_nothing(table, again):
    imported(table.guide, VAULT)
    assert "There is nothing new to import" in preview_text(table.guide, again())


def test_a_changed_file_updates_its_page_and_keeps_pictures_that_were_not_sent(table):
    before = imported(table.guide, VAULT)["World/Harbour"]
    pages = imported(table.guide, loose({"Harbour.md": "Burnt down. ![[map.png]]"}))
    assert len(pages) == 2
    assert pages["World/Harbour"].text == before.text.replace("Gulls and tar", "Burnt down")
    assert "Gulls" in table.guide.read(before.url("note-history"))


def test_another_vaults_namesake_is_a_page_of_its_own(table):
    imported(table.guide, {"North/Inn.md": "Cold beer"})
    written = journal.write(table.guide, "Well", "guides", "Typed here")
    assert len(imported(table.guide, {"South/Inn.md": "Warm wine", "Well.md": "Deep"})) == 3
    assert fresh(written).text == "Typed here"


def test_a_quite_different_note_at_the_same_path_waits_for_a_tick(table):
    index = " ".join(f"north{number}" for number in range(30))
    imported(table.guide, zipped({"Index.md": index}, "North/"))
    south = zipped({"Index.md": "All about the south", "Inn.md": ""}, "South/")
    assert imported(table.guide, south)["Index"].text == index


def test_what_was_typed_here_is_replaced_only_when_ticked(table):
    note = imported(table.guide, ONE_NOTE)["Harbour"]
    journal.edit(table.guide, note, text="Typed here")
    assert "Edited here, and kept 1" in preview_text(table.guide, ONE_NOTE)

    imported(table.guide, {"Harbour.md": "---\ntags: port\n---\nGulls and tar."})
    assert (fresh(note).text, fresh(note).tags) == ("Typed here", "port")

    clashing = {"Harbour.md": "Typed there", "Other.md": ""}
    assert "Its text was edited here too" in preview_text(table.guide, clashing)
    assert imported(table.guide, clashing)["Harbour"].text == "Typed here"
    assert "Nothing would change" in table.guide.refused(address_of(previewed(table.guide, clashing)))
    assert imported(table.guide, clashing, ticked=note.pk)["Harbour"].text == "Typed there"
    assert "Typed here" in [state["text"] for _, state in versions_seen(fresh(note), table.guide.seat)]


def test_the_preview_says_when_players_would_read_new_text(table):
    share(table, imported(table.guide, ONE_NOTE)["Harbour"])
    assert "that players can read" not in preview_text(table.guide, {"Harbour.md": "Gulls and tar. %% Qw %%"})
    assert "1 page that players can read" in preview_text(table.guide, {"Harbour.md": "The Duke hides here."})


def test_a_told_secret_keeps_its_knowers_or_the_guide_is_asked(table):
    note = imported(table.guide, {"A.md": "Open\n\n> [!secret]\n> Qwone"})["A"]
    share(table, note)
    journal.tell(table.guide, note, "Qwone")
    imported(table.guide, {"A.md": "> [!secret]\n> Qwtwo\n\nOpen\n\n> [!secret]\n> Qwone"})
    read = table.ana.read(note.url("journal-note"))
    assert ("Qwone" in read, "Qwtwo" in read) == (True, False)
    job = previewed(table.guide, {"A.md": "Open\n\n> [!secret]\n> Reworded"})
    assert "Players would lose 1 secret" in table.guide.read(address_of(job))
    assert preview_of(job).held_ids == [note.pk]


def test_no_private_page_is_touched_or_named(table):
    anas = journal.write(table.ana, "Harbour", "private", "Gulls and tar.")
    own = journal.write(table.guide, "Diary", "private", "Mine")
    files = ONE_NOTE | {"Private/Diary.md": "Other words"}
    assert "your private page" in preview_text(table.guide, files)
    assert list(imported(table.guide, files, all="on")) == ["Harbour"]
    assert (fresh(anas).digest, fresh(own).digest) == (anas.digest, own.digest)


def test_a_players_page_is_not_filled_unasked(table):
    page = table.ilse.note
    imported(table.guide, {f"People/{page}.md": "Qw: she is the heir", "Other.md": ""})
    assert fresh(page).text == ""


def test_a_note_fills_its_npcs_empty_page_as_the_guides_alone(table):
    table.guide.do(table.url("new-npc"), name="Marl", count=1)
    npc = table.campaign.personas.get(name="Marl")
    table.guide.do(npc.url("npc-hidden"), shown="")
    assert fresh(npc).note.is_shared
    assert "fills this NPC's empty page" in preview_text(table.guide, VAULT)
    imported(table.guide, VAULT)
    note = Note.objects.get(title="Marl")
    assert (note.persona, note.text, note.readers, note.kind) == (npc, "Mends nets.", "guides", "person")
    assert "There is nothing new" in preview_text(table.guide, VAULT)


@pytest.mark.parametrize("when", ["before the answer", "while it is staged"])
@pytest.mark.parametrize("what", ["edited", "shared", "deleted", "doubled"])
def test_a_stale_preview_is_refused(table, when, what):
    note = imported(table.guide, ONE_NOTE)["Harbour"]
    job = previewed(table.guide, {"Harbour.md": "New words", "Well.md": "![[a.png]]", "a.png": png()})
    if when == "while it is staged":
        table.guide.do(address_of(job))
    {
        "edited": lambda: journal.edit(table.guide, note, text="Typed"),
        "shared": lambda: share(table, note),
        "deleted": lambda: table.guide.do(note.url("delete-note")),
        "doubled": lambda: journal.write(table.guide, "Well"),
    }[what]()
    said = table.guide.refused(address_of(job)) if when == "before the answer" else worked(job).remark
    assert "changed since the preview" in said
    assert fresh(note).text != "New words"
    assert not Note.objects.filter(path="Well").exists()
    assert not Picture.objects.exists()


def test_an_unrelated_save_does_not_spoil_a_preview(table):
    job = previewed(table.guide, ONE_NOTE)
    journal.write(table.ana, "Clue")
    assert accepted(table.guide, job).state == "done"


def test_a_guide_who_lost_the_role_meanwhile_imports_nothing(table):
    job = previewed(table.guide, ONE_NOTE)
    table.guide.do(address_of(job))
    table.guide.do(table.url("hand-campaign-over", table.ben.seat.pk))
    assert worked(job).state == "failed"
    assert not Note.objects.filter(path="Harbour").exists()
    assert table.ben.get(address_of(job)).status_code == 404


@pytest.fixture
def begun(table, monkeypatch):
    """Three new pages and three updates, each in a transaction of its own."""
    imported(table.guide, {f"Old {number}.md": "Before" for number in range(3)})
    monkeypatch.setattr(applying, "_PAGE", 10**7)
    job = previewed(
        table.guide, {f"{age} {number}.md": "After" for age in ("Old", "New") for number in range(3)}
    )
    table.guide.do(address_of(job))
    return job


def texts(table):
    return sorted(Note.objects.visible_to(table.guide.seat).exclude(path="").values_list("text", flat=True))


def test_a_failure_midway_leaves_nothing(table, begun, monkeypatch):
    rows = Note.objects.count(), Version.objects.count()
    fail_at(monkeypatch, "store", 3, RuntimeError)
    assert "Nothing was imported" in table.guide.read(address_of(worked(begun)))
    assert (Note.objects.count(), Version.objects.count()) == rows
    assert texts(table) == ["Before"] * 3


@pytest.mark.parametrize("call", range(1, 7))
def test_a_killed_worker_is_replaced_and_nothing_is_doubled(table, begun, monkeypatch, call):
    fail_at(monkeypatch, "store", call, Killed)
    with pytest.raises(Killed):
        worked(begun)
    if call <= 3:
        assert texts(table) == ["Before"] * 3
        assert "New" not in table.guide.read(table.url("deleted-notes"))
    dead_turn = fresh(begun).turn
    NoteImport.objects.update(heard_at=timezone.now() - 2 * importing.SILENCE)
    table.guide.read(address_of(begun))
    importing.work(begun.pk, dead_turn)
    assert fresh(begun).is_at_work
    assert worked(begun).state == "done"
    assert texts(table) == ["After"] * 6
    assert Note.objects.exclude(path="").count() == 6


@pytest.mark.parametrize(("call", "expected"), [(2, ["Before"] * 3), (5, ["After"] * 6)])
def test_upkeep_settles_an_import_that_nobody_came_back_to(table, begun, monkeypatch, call, expected):
    fail_at(monkeypatch, "store", call, Killed)
    with pytest.raises(Killed):
        worked(begun)
    NoteImport.objects.update(heard_at=timezone.now() - timedelta(days=2))
    importing.clear_up()
    assert texts(table) == expected
    assert Note.objects.exclude(path="").count() == len(expected)
    assert not NoteImport.objects.exists()
    assert not ImportPart.objects.exists()


def test_a_page_saved_in_the_last_moment_keeps_what_was_typed(table, begun, monkeypatch):
    fail_at(monkeypatch, "store", 4, Killed)
    with pytest.raises(Killed):
        worked(begun)
    journal.edit(table.guide, Note.objects.get(path="Old 2"), text="Typed")
    assert "1 page" in worked(begun).remark
    assert texts(table) == [*["After"] * 5, "Typed"]


def test_an_export_that_was_edited_in_obsidian_comes_back_to_its_page(table):
    note = journal.write(table.guide, "Who? Me", "guides", "One")
    files = exported(table.guide)
    files["Notes/Who Me.md"] += "\nTwo"
    imported(table.guide, files, all="on")
    assert (fresh(note).title, fresh(note).text) == ("Who? Me", "One\n\nTwo")


@pytest.mark.slow
def test_a_large_vault_is_written_many_pages_at_a_time(table):
    with CaptureQueriesContext(connection) as queries:
        assert len(imported(table.guide, large_vault(300))) == 300
    assert len(queries) < 600
