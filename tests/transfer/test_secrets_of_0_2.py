"""A campaign that release 0.2.0 stored gains today's secrecy, from its file and from its database.

In it Marta wrote a note for Mythguides and a scene, and so did Ana, a player. Ana undid a table note.
Marta revealed a hidden wolf's roll, spent Myth on it, and handed the campaign over to Ben.
"""

import json

import pytest

from tests.geoza_site.running import ROOT
from tests.support.people import Person
from tests.transfer.files import Unpacked, downloaded, import_campaign
from tests.transfer.sites import Site

FIXTURES = ROOT / "tests" / "fixtures"
IS_BY_GUIDE = [("The Duke's plan", True), ("Ilse's debt", False)]
NOTES = [
    ("The gate falls.", True, "table"),
    ("Pass the crisps.", False, "table"),
    ("I am the traitor.", False, "author"),
    ("Night comes.", True, "table"),
]


def test_from_its_file(db):
    ben = Person("Ben")
    campaign = import_campaign(ben, (FIXTURES / "handed-over-v1.geoza-campaign").read_bytes())
    assert (
        list(campaign.notes.filter(persona=None).order_by("pk").values_list("title", "is_by_guide"))
        == IS_BY_GUIDE
    )
    notes = campaign.entries.filter(kind="note").order_by("number")
    assert [(note.text, note.data["by_guide"], note.audience) for note in notes] == NOTES
    assert campaign.entries.get(kind="spend").audience == "table"
    assert "traitor" not in ben.read(campaign.url("log"))
    exported = Unpacked(downloaded(ben, campaign.url("export-campaign")))
    assert "traitor" not in json.dumps(exported["entry"])
    assert "crisps" in json.dumps(exported["entry"])


@pytest.mark.slow
def test_from_its_database(tmp_path):
    site = Site(tmp_path)
    site.geoza("restore", FIXTURES / "handed-over-v1.geoza-backup")
    assert (
        site.query("select title, is_by_guide from campaigns_note where persona_id is null order by id")
        == IS_BY_GUIDE
    )
    notes = "select text, data ->> 'by_guide', audience from campaigns_entry where kind = 'note' order by id"
    assert site.query(notes) == NOTES
    assert site.query("select audience from campaigns_entry where kind = 'spend'") == [("table",)]
