"""`geoza backup` and `geoza restore`, as real processes."""

import os
import shutil
import stat
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import pytest

from tests.geoza_site.evening import Device
from tests.geoza_site.running import ROOT, serve
from tests.support.servers import scratch_database
from tests.transfer.files import Unpacked
from tests.transfer.sites import Site

pytestmark = pytest.mark.slow

on_postgresql = pytest.mark.skipif(not os.environ.get("DATABASE_URL"), reason="needs DATABASE_URL")

LATER_MIGRATIONS = {
    "9001_shout": "RunSQL('UPDATE campaigns_gamesession SET title = upper(title)')",
    "9002_rename": "RenameField('gamesession', 'title', 'heading')",
}


@pytest.fixture(scope="module")
def backup(tmp_path_factory):
    """Of the demo."""
    site = Site(tmp_path_factory.mktemp("demo"))
    site.geoza("demo")
    assert "Saved 2 campaigns" in site.geoza("backup", "demo.geoza-backup")
    return site.folder / "demo.geoza-backup"


@pytest.fixture
def site(tmp_path):
    return Site(tmp_path / "laptop")


@pytest.fixture
def server_site(tmp_path):
    with scratch_database() as url:
        yield Site(tmp_path / "server", DATABASE_URL=url)


@pytest.fixture(params=["site", pytest.param("server_site", marks=on_postgresql)])
def either_site(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def later_release(tmp_path):
    """The environment of a release with two more migrations."""
    package = Path(
        shutil.copytree(ROOT / "campaigns" / "migrations", tmp_path / "later" / "later_migrations")
    )
    last = max(package.glob("0*.py")).stem
    for name, operation in LATER_MIGRATIONS.items():
        (package / f"{name}.py").write_text(
            "from django.db import migrations\n"
            "class Migration(migrations.Migration):\n"
            f"    dependencies = [('campaigns', '{last}')]\n"
            f"    operations = [migrations.{operation}]\n"
        )
        last = name
    settings = "from geoza_site.settings import *\nMIGRATION_MODULES = {'campaigns': 'later_migrations'}\n"
    (package.parent / "later_settings.py").write_text(settings)
    return {"PYTHONPATH": str(package.parent), "DJANGO_SETTINGS_MODULE": "later_settings"}


def test_a_restored_site_is_the_same_and_plays_on(backup, site):
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    assert "Restored 2 campaigns" in site.geoza("restore", backup)
    assert site.contents() == Unpacked(backup.read_bytes())
    assert site.query("select count(*) from campaigns_signinlink") == [(0,)]

    with serve(site.folder) as server:
        link = site.geoza("demo").splitlines()[1].split()[1]
        assert "Roll Dodge" in Device(server.url).submit(urlsplit(link).path).text
        assert "The site is running" in site.geoza("restore", "--replace", backup, status=1)
        assert site.contents()["entry"] == Unpacked(backup.read_bytes())["entry"]


@on_postgresql
def test_from_sqlite_to_postgresql_and_back(backup, site, server_site):
    server_site.geoza("restore", backup)
    assert server_site.contents() == Unpacked(backup.read_bytes())
    site.geoza("restore", server_site.folder / "now")
    assert site.contents() == Unpacked(backup.read_bytes())

    with psycopg.connect(server_site.environment["DATABASE_URL"]) as other:
        (fresh,) = other.execute("select nextval('campaigns_entry_id_seq')").fetchone()
        assert fresh > Unpacked(backup.read_bytes())["entry"][-1]["id"]
        assert "has its database open" in server_site.geoza("restore", "--replace", backup, status=1)


def test_data_is_replaced_only_when_told_to_and_never_by_half(backup, either_site):
    site, original = either_site, Unpacked(backup.read_bytes())
    site.geoza("restore", backup)
    other = Unpacked(backup.read_bytes())
    other["campaign"][0]["name"] = "Another"
    (site.folder / "other").write_bytes(other.packed())
    assert "Add --replace" in site.geoza("restore", "other", status=1)

    # Its checksums are right, so this is found only after the old tables have been dropped.
    other["roll"][-1]["persona"] = 999
    (site.folder / "broken").write_bytes(other.packed())
    assert "cannot be used" in site.geoza("restore", "--replace", "broken", status=1)
    assert site.contents() == original

    assert "What was here before is in" in site.geoza("restore", "--replace", "other")
    assert site.contents()["campaign"][0]["name"] == "Another"
    assert Unpacked(site.automatic_backups()[-1].read_bytes()) == original


def test_a_bad_file_is_refused_before_the_database_is_touched(backup, site):
    content, newer, short = backup.read_bytes(), Unpacked(backup.read_bytes()), Unpacked(backup.read_bytes())
    newer.manifest["version"] += 1
    short["entry"].pop()
    middle = len(content) // 2
    for spoiled, reason in [
        (content[:middle], "cut off"),
        (content[:middle] + bytes(200) + content[middle + 200 :], "damaged"),
        (newer.packed(), "Upgrade Geoza Table"),
        (short.packed(recount=False), "campaigns.entry does not have"),
    ]:
        (site.folder / "bad").write_bytes(spoiled)
        assert reason in site.geoza("restore", "bad", status=1)
    assert not site.database.exists()


def test_backup_says_when_there_is_no_site_and_overwrites_only_a_backup(site):
    assert "There is no site to back up" in site.geoza("backup", "file", status=1)
    assert "already exists" in site.geoza("backup", "data/secret-key", status=1)
    assert "is not a backup" in site.geoza("backup", "data/secret-key", "--replace", status=1)
    assert [path.name for path in site.folder.iterdir()] == ["data"]


def test_a_later_release_restores_an_old_backup_through_its_migrations(backup, either_site, later_release):
    site, names = either_site, [row["title"] for row in Unpacked(backup.read_bytes())["gamesession"]]
    site.geoza("restore", backup, **later_release)
    site.geoza("backup", "later", **later_release)
    later = Unpacked((site.folder / "later").read_bytes())
    assert [row["heading"] for row in later["gamesession"]] == [name.upper() for name in names] != names
    assert "comes from a newer release" in site.geoza("restore", "--replace", "later", status=1)


def test_a_laptop_backs_up_before_it_upgrades(backup, site, later_release):
    site.geoza("restore", backup)
    assert "before upgrading" in site.geoza("migrate", **later_release)
    (before,) = site.automatic_backups()
    assert Unpacked(before.read_bytes()) == Unpacked(backup.read_bytes())
    assert site.query("select heading from campaigns_gamesession")
