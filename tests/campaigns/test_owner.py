"""What the site's owner allows, sees and ends."""

import re

import pytest
from django.test import Client
from django.urls import reverse

from campaigns.models import Campaign, Note, Seat, User
from tests.geoza_site.running import ROOT
from tests.support.people import Person, text_of
from tests.transfer.files import Unpacked, downloaded, upload
from tests.transfer.sites import Site


@pytest.fixture
def owner(db):
    person = Person("Olga")
    User.objects.filter(pk=person.user.pk).update(is_owner=True)
    return person


def ending(person):
    return reverse("end-account", args=[person.user.pk])


def heir(table, choice):
    return {f"heir_{table.campaign.pk}": choice, "proof": "Olga"}


def test_only_those_whom_the_owner_allows_start_or_import_a_campaign(table, owner):
    newcomer, file = Client(), downloaded(table.guide, table.url("export-campaign"))
    newcomer.post(
        f"/join/{table.campaign.invites.get().token}/", {"name": "Eve", "password": "a long phrase"}
    )
    allow = reverse("allow-founding", args=[User.objects.get(name="Eve").pk])

    def may():
        page, before = text_of(newcomer.get("/")), Campaign.objects.count()
        newcomer.post("/", {"name": "Mine", "game": "geoza"})
        newcomer.post(reverse("import-campaign"), {"file": upload(file)})
        return "Start a campaign" in page, "Import a campaign" in page, Campaign.objects.count() - before

    assert may() == (False, False, 0)
    assert table.guide.post(allow, allowed="").status_code == 404
    assert "May start campaigns" in text_of(owner.do(allow, allowed=""))
    assert may() == (True, True, 2)
    assert newcomer.post(reverse("add-demo")).status_code == 403
    owner.do(allow, stopped="")
    assert may() == (False, False, 0)


def test_the_owner_sees_every_campaign_and_can_open_none(table, owner):
    table.guide.do(table.url("new-npc"), name="Zyxxo", count=1)
    page = owner.get(reverse("site-campaigns"))
    assert re.search(r"Elsewhere .*run by Otto 1 seat .* The Salt Road .*run by Marta 3 seats", text_of(page))
    for hidden in ("Zyxxo", table.campaign.invites.get().token, table.url("table")):
        assert hidden not in page.text
    assert owner.get(table.url("table")).status_code == 404
    assert owner.get(f"/as/{table.guide.seat.pk}{table.url('table')}").status_code == 404


def test_an_ended_account_is_shut_out_and_its_history_stays(table, owner):
    invite = f"/join/{table.campaign.invites.get().token}/"
    table.ana.do(table.url("table-note"), text="Well met")
    table.ana.do(table.url("new-note"), title="Mine alone", readers="private")
    assert "not your name" in owner.refused(ending(table.ana), proof="Ana")
    assert owner.post(ending(owner), proof="Olga").status_code == 404

    assert owner.post(ending(table.ana), proof="Olga").status_code == 302
    assert table.ana.get(table.url("table")).status_code == 302
    assert (Client().get(invite).status_code, Note.objects.count()) == (410, 0)
    seen = table.ben.read(table.url("table"))
    assert ("Well met" in seen, "The site's owner ended Ana's account" in seen) == (True, True)
    assert "Ana" not in owner.read(reverse("site-accounts"))


@pytest.mark.parametrize("archived", [False, True])
def test_a_lone_guides_campaign_goes_to_a_player_and_never_to_the_owner(table, owner, archived):
    owners_seat = table.campaign.seats.create(user=owner.user, role="player")
    Campaign.objects.update(archived=archived)
    assert re.findall(r"Hand it over to (\w+)", owner.read(ending(table.guide))) == ["Ana", "Ben"]
    for choice in ("", owners_seat.pk, table.outsider.seat.pk):
        owner.refused(ending(table.guide), **heir(table, choice))

    owner.post(ending(table.guide), **heir(table, table.ben.seat.pk))
    assert list(table.campaign.seats.present().filter(role=Seat.Role.GUIDE)) == [table.ben.seat]
    assert table.guide.get("/").status_code == 302


def test_or_it_is_deleted(table, owner):
    owner.post(ending(table.guide), **heir(table, "delete"))
    assert "no Mythguide who could bring it back" in text_of(table.ana.get(table.url("table")))
    assert table.outsider.get(table.outsider.seat.campaign.url("table")).status_code == 200


@pytest.mark.slow
def test_the_guides_of_a_restored_release_keep_the_right_and_stranded_notes_come_home(tmp_path):
    backup = Unpacked((ROOT / "tests/fixtures/demo-v1.geoza-backup").read_bytes())
    users = {user["name"]: user for user in backup["user"]}
    ana, ben, cleo = (users[f"Sample {name}"] for name in ("Ana", "Ben", "Cleo"))
    anas, bens, cleos = (next(s for s in backup["seat"] if s["user"] == u["id"]) for u in (ana, ben, cleo))
    # Ben is a real guide. Ana is a real player, who gave up the seat that Cleo stands in for.
    ana["is_sample"] = ben["is_sample"] = False
    bens["role"] = "guide"
    entry = next(e for e in backup["entry"] if e["kind"] == "seats" and e["actor"] == anas["id"])
    entry["text"] = "Sample Ana reclaimed Anna's seat."
    cleo.update(name="Sample Ana", is_stand_in=True)
    cleos["left_at"] = entry["at"]
    note = next(note for note in backup["note"] if note["campaign"] == anas["campaign"])
    note.update(author=cleos["id"], readers="private")
    (tmp_path / "old").write_bytes(backup.packed())

    site = Site(tmp_path)
    site.geoza("restore", tmp_path / "old")
    assert site.query("select name from campaigns_user where is_founder") == [("Sample Ben",)]
    assert site.query("select id, kept_for from campaigns_seat where kept_for <> ''") == [
        (anas["id"], "Anna")
    ]
    assert site.query(f"select author_id from campaigns_note where id = {note['id']}") == [(anas["id"],)]
