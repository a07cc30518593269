"""A date that the server writes is the one on the reader's own calendar."""

from datetime import UTC, datetime

import pytest
from django.utils import timezone

from tests.support.paper import ordered, publish, return_address

# 18 December at 7 pm in Los Angeles.
EVENING = datetime(2020, 12, 19, 3, tzinfo=UTC)


@pytest.mark.parametrize(
    ("zone", "day"),
    [("America/Los_Angeles", 18), ("Asia/Calcutta", 19), ("", 19), ("America", 19), ("../Nowhere", 19)],
)
def test_on_paper_in_its_code_and_in_a_files_name(table, monkeypatch, settings, zone, day):
    settings.GEOZA_URL, guide = "http://table.example.org", table.guide
    publish(table.campaign, 1, "They rode out.")
    table.campaign.sessions.update(opened_at=EVENING)
    monkeypatch.setattr(timezone, "now", lambda: EVENING)
    guide.client.cookies["geoza_zone"] = zone

    written, other = f"{day} December 2020", f"{37 - day} December"
    for page in (guide.read(table.ilse.url("sheet-print")), ordered(guide, "chronicle").pdf.html):
        assert (written in page, other in page) == (True, False)
    code = return_address(guide, table.ilse).removeprefix(settings.GEOZA_URL)
    assert f"/202012{day}-" in code
    assert f"Printed on {written}" in table.ana.read(code)
    assert f"2020-12-{day}." in guide.get(table.url("export-campaign"))["Content-Disposition"]
