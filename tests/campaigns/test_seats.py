import re

import ifaddr
import pytest
from django.test import Client

from campaigns.models import Seat, User
from tests.support.geoza import ROLL_A
from tests.support.people import text_of
from toolkit import addresses

PASSWORD = "a long phrase"


def invite_path(table):
    return f"/join/{table.campaign.invites.get(replaced=False).token}/"


def role_of(person):
    return Seat.objects.get(pk=person.seat.pk).role


def test_joining_after_a_mistake_and_twice_over_makes_one_seat(table):
    path, cleo = invite_path(table), Client()
    assert "The Salt Road" in text_of(cleo.get(path))
    mistyped = cleo.post(path, {"name": "Cleo", "password": "short"})
    assert ("too short" in text_of(mistyped), b'value="Cleo"' in mistyped.content) == (True, True)
    assert "already has that name" in text_of(cleo.post(path, {"name": " aNA ", "password": PASSWORD}))
    assert cleo.post(path, {"name": "Cleo", "password": PASSWORD})["Location"] == table.url("table")
    assert cleo.get(path)["Location"] == cleo.post(path)["Location"] == table.url("table")
    assert table.campaign.seats.filter(user__name="Cleo").count() == 1

    table.guide.do(table.url("replace-invite"))
    for visitor in (cleo, Client()):
        assert "This invite was replaced" in text_of(
            visitor.post(path, {"name": "Dev", "password": PASSWORD})
        )
    assert not User.objects.filter(name="Dev").exists()


def test_someone_with_an_account_joins_with_one_button_and_not_by_looking(table):
    otto = table.outsider
    assert "Join as Otto" in otto.read(invite_path(table))
    assert otto.get(table.url("table")).status_code == 404
    otto.client.post(invite_path(table))
    assert "Otto joined the table" in otto.read(table.url("table"))


def test_a_name_signs_in_however_a_phone_capitalises_it(db, client):
    User.objects.create_user("Zoë O’Neil", PASSWORD)
    assert "do not match" in text_of(
        client.post("/sign-in/", {"username": "Zoë O’Neil", "password": "wrong"})
    )
    assert client.post("/sign-in/", {"username": "zoë  o'neil ", "password": PASSWORD})["Location"] == "/"


def test_a_device_link_survives_a_preview_and_works_once(table):
    path = re.search(r"/link/[\w-]+/", table.ana.client.post("/account/device/").content.decode())[0]
    assert "Sign in as Ana" in text_of(Client().get(path))
    phone = Client()
    assert "Sign out Ana" in text_of(phone.post(path, follow=True))
    assert phone.get(table.url("table")).status_code == 200
    assert "no longer works" in text_of(Client().post(path))


def adapter(name, address):
    return ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)])


@pytest.mark.parametrize(
    ("listening", "host", "expected"),
    [
        ("0.0.0.0", "localhost:8123", "http://192.168.1.20:8123/join/"),
        ("0.0.0.0", "127.0.0.1:8123", "http://192.168.1.20:8123/join/"),
        ("0.0.0.0", "laptop.local:8123", "http://laptop.local:8123/join/"),
        ("10.0.0.5", "localhost:8123", "http://10.0.0.5:8123/join/"),
        ("127.0.0.1", "localhost:8123", "http://localhost:8123/join/"),
    ],
)
def test_the_invite_names_an_address_that_a_phone_can_open(
    table, monkeypatch, settings, tmp_path, listening, host, expected
):
    adapters = [
        ("lo", "127.0.0.1"),
        ("docker0", "192.168.0.1"),
        ("eth1", "169.254.3.3"),
        ("wlan0", "192.168.1.20"),
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter(*each) for each in adapters])
    settings.DATA_DIR = tmp_path
    addresses.remember_listening(listening, 8123)
    page = table.guide.client.get(table.url("invite"), headers={"Host": host}).content.decode()
    link = re.search(r'id="shared-link" readonly value="(.*?)"', page)[1]
    assert link.startswith(expected)
    reachable = listening != "127.0.0.1"
    assert (addresses.qr_code(link) in page, "without <code>HOST=</code>" in page) == (
        reachable,
        not reachable,
    )


def test_a_laptop_on_no_network_says_so_in_place_of_a_code(table, settings, tmp_path, monkeypatch):
    settings.DATA_DIR = tmp_path
    addresses.remember_listening("0.0.0.0", 8123)
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", list)
    page = text_of(table.guide.client.get(table.url("invite"), headers={"Host": "localhost:8123"}))
    assert ("is on no network" in page, "scan this code" in page) == (True, False)


def test_only_those_who_held_a_seat_are_told_why_it_is_gone(table):
    def told(person, path=""):
        response = person.get(path or table.url("table"))
        assert response.status_code == 404
        return text_of(response)

    nowhere = told(table.outsider, f"/c/{10**30}/")
    table.guide.do(table.url("remove-seat", table.ana.seat.pk))
    table.guide.do(table.url("rename-campaign"), name="Zyxxo")
    removed = told(table.ana)
    assert ("ask its Mythguide for the invite" in removed, "Zyxxo" in removed) == (True, False)
    assert told(table.outsider) == nowhere

    table.guide.do(table.url("delete-campaign"), name="Zyxxo")
    assert "was deleted Its Mythguide can bring it back" in told(table.ben)
    assert "You can bring it back" in told(table.guide)
    assert (told(table.ana), told(table.outsider)) == (removed, nowhere)


def test_a_removed_player_is_shut_out_but_their_rolls_stay(table):
    table.roll(table.ana, table.ilse, **ROLL_A)
    old_invite = invite_path(table)
    table.guide.do(table.url("remove-seat", table.ana.seat.pk))
    assert table.ana.get(table.url("table")).status_code == 404
    assert table.ana.client.post(old_invite).status_code == 410
    seen = table.ben.read(table.url("table"))
    assert ("Marginal Failure" in seen, "Ana (left)" in seen) == (True, True)
    table.ana.client.post(invite_path(table))
    assert "Dodge 3d +3" in table.ana.read(table.url("table"))


def test_the_last_guide_must_hand_over_first(table):
    own = table.guide.seat.pk
    for path, data in (("leave", {}), ("set-role", {"role": "player"}), ("remove-seat", {})):
        url = table.url(path) if path == "leave" else table.url(path, own)
        assert "Hand it over to someone first" in table.guide.refused(url, **data)
    table.guide.do(table.url("hand-campaign-over", table.ana.seat.pk))
    assert (role_of(table.guide), role_of(table.ana)) == ("player", "guide")
    table.guide.do(table.url("leave"))
    assert table.guide.get(table.url("table")).status_code == 404


def test_a_co_guide_sees_secrets_only_while_a_guide(table):
    table.guide.do(table.url("set-role", table.ben.seat.pk), role="guide")
    table.ben.do(table.url("new-npc"), name="Zyxxo", count=1)
    npc = table.campaign.personas.get()
    table.roll(table.ben, npc, test="Aura")
    assert "Zyxxo" in table.guide.read(table.url("table"))
    table.guide.do(table.url("set-role", table.ben.seat.pk), role="player")
    assert "Zyxxo" not in table.ben.read(table.url("table"))
    assert table.ben.get(npc.url("sheet")).status_code == 404


def test_a_player_made_spectator_cannot_roll_their_old_persona(table):
    path = table.ilse.url("geoza-roll")
    table.guide.do(table.url("set-role", table.ana.seat.pk), role="spectator")
    assert "spectator" in table.ana.refused(path, **ROLL_A)
    assert b"hx-post" not in table.ana.get(table.url("table")).content


def test_one_player_can_run_several_personas(table):
    first, second = table.ilse, table.playing(table.ana, "Second", skills="Riding 2")
    assert "Play Second" in table.ana.read(table.url("table"))
    assert "Riding 3d +2" in table.ana.read(table.url("table"), persona=second.pk)
    assert "Riding" not in table.ana.read(table.url("table"), persona=first.pk)


def test_an_archived_campaign_can_be_read_but_not_changed(table):
    path = table.ilse.url("geoza-roll")
    table.open_session()
    assert "End the open session" in table.guide.refused(table.url("archive"))
    table.end_session()
    table.guide.do(table.url("archive"))
    assert "archived" in table.ana.refused(path, **ROLL_A)
    assert "This campaign is archived" in table.ana.read(table.url("table"))
    assert table.outsider.client.post(invite_path(table)).status_code == 410
    table.guide.do(table.url("archive"), restore="")
    assert table.roll(table.ana, table.ilse, **ROLL_A).data["who"] == "Ilse"


def test_a_new_campaign_has_the_starter_library_and_is_made_once(table):
    for _ in range(2):
        made = table.ana.client.post("/", {"name": "Mine", "game": "geoza", "key": "same"})
    campaign = table.ana.user.seats.get(role="guide").campaign
    assert made["Location"] == campaign.url("invite")
    assert "Merochasan" in table.ana.read(campaign.url("library"))
