"""Deleting a campaign can be undone for 30 days. Deleting an account leaves the table's history."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone

from campaigns.campaign_rows import rows_of, tables_of_a_campaign
from campaigns.games import GAMES
from campaigns.models import Campaign, Note, User
from geoza_site import upkeep
from geoza_site.demo import add_sample_campaigns
from tests.support.people import Person, text_of
from tests.transfer.files import row_counts


def undo_path(table):
    return f"/deleted/{table.campaign.pk}/undo/"


def deleted_ago(campaign, **ago):
    Campaign.objects.filter(pk=campaign.pk).update(deleted_at=timezone.now() - timedelta(**ago))


def test_deleting_needs_a_guide_and_the_name(table):
    path = table.url("delete-campaign")
    assert "type its name: The Salt Road" in table.guide.refused(path, name="The Salt")
    assert "Only the Mythguide" in table.ana.refused(path, name="The Salt Road")
    assert table.campaign.deleted_at is None


def test_a_deleted_campaign_closes_for_all_until_a_guide_brings_it_back(played):
    played.guide.do(played.url("delete-campaign"), name="the salt road ")
    for person in (played.guide, played.ana):
        assert person.get(played.url("table")).status_code == 404
    assert played.outsider.get(f"/join/{played.campaign.invites.get().token}/").status_code == 410
    assert "Salt Road" not in played.ana.read("/")
    assert "To be erased on" in played.guide.read("/")
    assert played.ana.post(undo_path(played)).status_code == 404

    deleted_ago(played.campaign, days=29, hours=23)
    upkeep.do_chores()
    played.guide.do(undo_path(played))
    assert "I pocket the ring" in played.ana.read(played.url("table"))


def test_after_30_days_it_is_erased_and_no_other_campaign_is_touched(played):
    erased = [played.campaign, *add_sample_campaigns()]
    kept = {model: rows_of(model, played.outsider.seat.campaign).count() for model in tables_of_a_campaign()}
    for campaign in erased:
        deleted_ago(campaign, days=30, minutes=1)
    assert played.guide.post(undo_path(played)).status_code == 404

    upkeep.do_chores()
    assert kept.items() <= row_counts().items()
    connection.check_constraints()
    assert "You have none yet" in played.guide.read("/")


@pytest.mark.slow
def test_a_deleted_demo_can_be_added_again(db):
    guide, first = Person("Marta"), add_sample_campaigns()[0]
    first.seats.create(user=guide.user, role="guide")
    guide.do(first.url("delete-campaign"), name=first.name)
    again = add_sample_campaigns()
    assert first not in again
    assert len(again) == len(GAMES)


def test_a_removed_player_deletes_their_account_and_the_history_stays(played):
    played.guide.do(played.url("remove-seat", played.ana.seat.pk))
    paths = (played.url("table"), played.url("session-log", 1), played.ilse.url("history"))
    assert "They are removed" in played.guide.read(played.url("seats"))
    before = [played.guide.read(path) for path in paths]

    farewell = played.ana.client.post("/account/delete/", {"proof": "ana"}, follow=True)
    assert "stay with your tables" in text_of(farewell)
    assert [played.guide.read(path) for path in paths] == before
    assert "Ilse spent 1 Myth Point" in before[-1]
    assert played.ana.get("/").status_code == 302
    assert {str(note) for note in Note.objects.filter(persona=None)} == {
        "Marta's private page",
        "Ana's guides page",
    }


def test_the_account_is_gone_from_every_device_and_its_name_is_free(played):
    user = played.ana.user
    user.set_password("a long secret")
    user.save()
    laptop, phone = Client(), Client()
    for device in (laptop, phone):
        device.force_login(user, "django.contrib.auth.backends.ModelBackend")
    assert "not your password" in text_of(laptop.post("/account/delete/", {"proof": "Ana"}))

    laptop.post("/account/delete/", {"proof": "a long secret"})
    assert phone.get(played.url("table")).status_code == 302
    assert not User.objects.filter(password=user.password).exists()
    assert "Ana left the table." in played.guide.read(played.url("table"))
    invite = f"/join/{played.campaign.invites.get().token}/"
    newcomer = Client().post(invite, {"name": "Ana", "password": "another secret"}, follow=True)
    assert newcomer.request["PATH_INFO"] == played.url("table")
    assert "I pocket the ring" not in text_of(newcomer)


def test_the_last_guide_must_hand_over_or_delete_first(table):
    assert "You alone run The Salt Road" in table.guide.read("/account/delete/")
    assert "You alone run The Salt Road" in table.guide.refused("/account/delete/", proof="Marta")
    table.guide.do(table.url("hand-campaign-over", table.ana.seat.pk))
    table.guide.do("/account/delete/", proof="Marta")
    assert "Marta left the table." in table.ana.read(table.url("table"))

    table.outsider.do(table.outsider.seat.campaign.url("delete-campaign"), name="Elsewhere")
    table.outsider.do("/account/delete/", proof="Otto")
    assert set(User.objects.filter(is_stand_in=False).values_list("name", flat=True)) == {"Ana", "Ben"}


def test_the_sites_only_owner_stays(table):
    User.objects.filter(pk=table.ben.user.pk).update(is_owner=True)
    assert "owns the site" in table.ben.refused("/account/delete/", proof="Ben")
