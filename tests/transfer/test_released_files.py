"""Files that earlier releases wrote. If one stops opening, mend the code and leave the file."""

import json

import pytest

from campaigns.founding import found_campaign
from campaigns.games import GAMES
from tests.geoza_site.running import ROOT
from tests.support.people import Person
from tests.transfer.files import Unpacked, import_campaign, import_persona
from tests.transfer.sites import Site
from transfer.files.formats import BACKUP, CAMPAIGN, PERSONA


def released(kind, version="*"):
    return sorted((ROOT / "tests" / "fixtures").glob(f"*-v{version}.{kind.key}*"))


def each(kind):
    return pytest.mark.parametrize("path", released(kind), ids=lambda path: path.name)


@pytest.mark.parametrize("kind", [BACKUP, CAMPAIGN, PERSONA], ids=lambda kind: kind.key)
def test_every_version_has_its_files(kind):
    assert all(released(kind, version) for version in range(1, kind.version + 1))


@each(BACKUP)
@pytest.mark.slow
def test_a_backup_restores(path, tmp_path):
    site = Site(tmp_path)
    site.geoza("restore", path)
    texts = [(entry["text"],) for entry in Unpacked(path.read_bytes())["entry"]]
    assert site.query("select text from campaigns_entry order by id") == texts != []
    cards = "select id from campaigns_entry where on_table and root_id is null"
    assert site.query(f"{cards} except select entry_id from history_searchrow") == []

    backup = Unpacked(path.read_bytes())
    assert "Imported" in site.geoza("import", released(CAMPAIGN)[0], backup["user"][0]["name"].lower())
    standing = site.query("select count(*) from campaigns_campaign where deleted_at is null")
    assert standing == [(len(backup["campaign"]) + 1,)]


@each(CAMPAIGN)
def test_a_campaign_imports(path, db):
    guide, file = Person("Marta"), Unpacked(path.read_bytes())
    campaign = import_campaign(guide, path.read_bytes())
    assert campaign.entries.exclude(kind="import").count() == len(file["entry"])
    assert file["persona"][0]["name"] in guide.read(campaign.url("table"))


@each(PERSONA)
def test_a_persona_imports(path, db):
    guide, file = Person("Marta"), json.loads(path.read_bytes())
    campaign = found_campaign(guide.user, "New", GAMES[file["game"]]).campaign
    persona = import_persona(guide, campaign, path.read_bytes())
    assert (persona.name, persona.status, persona.points) == (file["name"], "ready", file["points"])
