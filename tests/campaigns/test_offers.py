"""What the pages about seats offer is accepted, and a borrowed seat lends nothing beyond its campaign."""

import html
import re

import pytest
from django.db import transaction
from django.urls import get_resolver

from campaigns.acts import fresh_key
from campaigns.founding import found_campaign
from campaigns.games import GAMES
from campaigns.models import Seat
from campaigns.seating import stand_in
from tests.support.people import text_of
from tests.support.routes import ROUTES
from tests.transfer.files import Unpacked, downloaded


def buttons(page):
    """The attributes of each button that posts by itself."""
    tags = re.findall(r"<button ([^>]*hx-post[^>]*)>", page)
    return [
        {name: html.unescape(value) for name, value in re.findall(r'([\w-]+)="(.*?)"', tag)} for tag in tags
    ]


def make_guide(table, person):
    table.guide.do(table.url("set-role", person.seat.pk), role="guide")


STATES = {
    "one guide": lambda table: None,
    "two guides": lambda table: make_guide(table, table.ben),
    "in session": lambda table: table.open_session(),
    "archived": lambda table: table.guide.do(table.url("archive")),
}


@pytest.mark.parametrize("state", STATES)
def test_all_that_the_seats_page_and_the_menu_offer_is_accepted(table, state):
    table.campaign.seats.create(user=stand_in("Wanda"), role="guide", reclaim_token=fresh_key())
    STATES[state](table)
    tried = 0
    for person in (table.guide, table.ana):
        seats = person.get(table.url("seats")).text
        links = set(re.findall(rf'href="({table.url("table")}(?:invite|seats/\d+/link)/)"', seats))
        assert (table.url("invite") in links) == (person is table.guide and state != "archived")
        for button in buttons(seats + "".join(person.get(link).text for link in links)):
            with transaction.atomic():
                fields = {button["name"]: button.get("value", "")} if "name" in button else {}
                person.do(button["hx-post"], **fields)
                transaction.set_rollback(True)
            tried += 1
    assert tried >= 6


def test_an_archived_campaign_shows_no_invite(table):
    table.guide.do(table.url("archive"))
    page = table.guide.get(table.url("invite"))
    assert ("nobody can join" in text_of(page), table.campaign.invites.get().token in page.text) == (
        True,
        False,
    )


def test_giving_up_the_campaign_by_ones_own_chip_asks_first(table):
    make_guide(table, table.ben)
    own = table.url("set-role", table.guide.seat.pk)
    chips = [each for each in buttons(table.guide.get(table.url("seats")).text) if each["hx-post"] == own]
    asks = {chip["value"]: "no longer run this campaign" in chip.get("hx-confirm", "") for chip in chips}
    assert asks == {"guide": False, "player": True, "spectator": True}


@pytest.mark.parametrize(("role", "on_return"), [("spectator", "spectator"), ("guide", "player")])
def test_leaving_and_coming_back_gains_nothing(table, role, on_return):
    invite = f"/join/{table.campaign.invites.get().token}/"
    table.guide.do(table.url("set-role", table.ana.seat.pk), role=role)
    for _ in range(2):
        table.ana.do(table.url("leave"))
        assert ("come back as a spectator" in table.ana.read(invite)) == (role == "spectator")
        table.ana.client.post(invite)
        assert Seat.objects.present().get(pk=table.ana.seat.pk).role == on_return


def test_viewing_as_another_guide_shows_nothing_that_is_theirs_alone(table):
    make_guide(table, table.ben)
    found_campaign(table.ben.user, "Qwillow's Road", GAMES["geoza"])
    table.ben.do(table.url("new-note"), title="Qwillow", text="Qwillow", readers="private")
    assert "Qwillow" in table.ben.read(table.url("copy-library"))
    prefix = f"/as/{table.ben.seat.pk}"
    names = [name for name in ROUTES if get_resolver().reverse_dict[name][0][0][1] == ["campaign_id"]]
    pages = {name: table.guide.get(prefix + table.url(name)) for name in names}
    assert pages["copy-library"].status_code == pages["journal"].status_code == 200
    assert [
        name for name, page in pages.items() if b"Qwillow" in page.getvalue() or page.status_code >= 500
    ] == []
    assert not Unpacked(downloaded(table.guide, prefix + table.url("export-campaign")))["note"]
