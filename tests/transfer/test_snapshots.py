"""A backup is of one moment and holds nobody up, and a running site makes its own."""

import os
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.db import connection
from django.utils import timezone

from campaigns.models import User
from geoza_site import upkeep
from tests.support.geoza import ROLL_A, GeozaTable
from tests.transfer.files import Unpacked
from toolkit.refusals import Refusal
from transfer.backups import automatic
from transfer.backups.saving import back_up
from transfer.files.archives import ArchiveWriter

on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="a server's backups are its owner's")


def test_rolls_made_during_a_backup_go_through_and_are_not_in_it(transactional_db, tmp_path, monkeypatch):
    table, add = GeozaTable(), ArchiveWriter.add
    first = table.roll(table.ana, table.ilse, **ROLL_A)

    def roll():
        table.roll(table.ana, table.ilse, **ROLL_A)
        connection.close()

    def add_then_roll(*args):
        add(*args)
        with ThreadPoolExecutor(1) as thread:
            thread.submit(roll).result()

    monkeypatch.setattr(ArchiveWriter, "add", add_then_roll)
    back_up(tmp_path / "file")
    saved = Unpacked((tmp_path / "file").read_bytes())
    assert table.campaign.revision == first.number + len(saved)
    assert saved["campaign"][0]["revision"] == saved["entry"][-1]["number"] == first.number
    assert len(saved["roll"]) == 1


def test_a_backup_has_every_model_but_sign_ins_and_what_is_made_again(table, tmp_path):
    models = {model._meta.label_lower for model in apps.get_models(include_auto_created=True)}
    missing = models - set(back_up(tmp_path / "file").rows)
    ours = {name for name in missing if not name.startswith(("auth.", "axes.", "contenttypes."))}
    left_out = {f"campaigns.{name}" for name in ("signinlink", "sentform", "pdf", "printjob")}
    left_out |= {f"journal.{name}" for name in ("noteimport", "importpart", "importedfile")}
    assert ours == {"sessions.session", "history.searchrow", "journal.link", "journal.words", *left_out}


def test_a_backup_that_fails_leaves_the_last_one(table, tmp_path, monkeypatch):
    def no_room(descriptor):
        raise OSError("No space left on device")

    back_up(tmp_path / "file")
    before = (tmp_path / "file").read_bytes()
    monkeypatch.setattr(os, "fsync", no_room)
    with pytest.raises(OSError, match="No space"):
        back_up(tmp_path / "file")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [before]


@on_sqlite
def test_one_a_day_and_the_newest_fourteen_are_kept(table, tmp_path, settings):
    settings.DATA_DIR = tmp_path
    automatic.folder().mkdir()
    old = [automatic.folder() / f"daily-2020-01-{day:02}-120000.geoza-backup" for day in range(1, 15)]
    own = automatic.folder() / "daily-2019-01-01-120000-keep.geoza-backup"
    for path in (*old, own):
        path.touch()
        os.utime(path, (0, 0))

    upkeep.do_chores()
    *kept, today = automatic.DAILY.paths()
    assert (kept, own.exists()) == (old[1:], True)
    assert len(Unpacked(today.read_bytes())["user"]) == 4
    assert not automatic.daily_is_due()


@on_sqlite
@pytest.mark.slow
def test_the_server_has_another_process_make_it(transactional_db, tmp_path, settings, monkeypatch):
    settings.DATA_DIR = tmp_path
    monkeypatch.setenv("GEOZA_DATA_DIR", str(tmp_path))
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{connection.settings_dict['NAME']}")
    monkeypatch.delenv("DJANGO_SETTINGS_MODULE")
    upkeep.start_if_due()
    assert automatic.DAILY.paths() == []
    GeozaTable()
    upkeep.start_if_due()
    (made,) = automatic.DAILY.paths()
    assert len(Unpacked(made.read_bytes())["campaign"]) == 2


@on_sqlite
@pytest.mark.slow
def test_a_failing_one_is_told_to_the_owner_until_one_works(
    transactional_db, tmp_path, settings, monkeypatch, caplog
):
    settings.DATA_DIR = tmp_path
    monkeypatch.setenv("GEOZA_DATA_DIR", str(tmp_path))
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{connection.settings_dict['NAME']}")
    monkeypatch.delenv("DJANGO_SETTINGS_MODULE")
    table, told = GeozaTable(), "daily backup is failing"
    User.objects.filter(name="Marta").update(is_owner=True)
    automatic.folder().touch()

    upkeep.start_if_due()
    (line,) = caplog.messages
    assert line.startswith("The daily backup failed")
    for text in (line, table.guide.read("/"), table.guide.read(table.url("journal"))):
        assert f"File exists: '{automatic.folder()}'" in text
    assert told in table.guide.read("/account/")
    assert told not in table.ana.read("/")

    automatic.folder().unlink()
    upkeep.do_chores()
    assert told not in table.guide.read("/")


def test_only_a_backup_is_replaced(played, campaign_file, tmp_path):
    with ZipFile(tmp_path / "photographs", "w") as archive:
        archive.writestr("wedding.jpg", "")
    (tmp_path / "campaign").write_bytes(campaign_file)
    for path in list(tmp_path.iterdir()):
        before = path.read_bytes()
        with pytest.raises(Refusal, match="is not a backup"):
            back_up(path)
        assert path.read_bytes() == before
    first, second = (back_up(tmp_path / "backup") for _ in range(2))
    assert first.made_at < second.made_at


def test_a_backup_is_named_for_the_machines_own_day(table, tmp_path, settings, monkeypatch):
    settings.DATA_DIR, settings.TIME_ZONE = tmp_path, "America/Los_Angeles"
    monkeypatch.setattr(timezone, "now", lambda: datetime(2020, 12, 19, 3, tzinfo=UTC))
    assert automatic.DAILY.add().name == "daily-2020-12-18-190000.geoza-backup"
