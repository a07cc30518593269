"""Players come back to their imported seats, and nobody else can."""

import re
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.test import Client

from campaigns.models import Note, User
from tests.support.geoza import ROLL_A
from tests.support.people import Person, text_of
from tests.transfer.files import downloaded, import_campaign

SECRET = "I pocket the ring"


@pytest.fixture
def host(played):
    return played.outsider


@pytest.fixture
def moved(host, campaign_file):
    return import_campaign(host, campaign_file)


def seat_of(campaign, name):
    return campaign.seats.present().get(user__name=name)


def link_for(host, moved, name):
    page = host.get(moved.url("seat-link", seat_of(moved, name).pk)).content.decode()
    return re.search(r"/seat/[\w-]+/", page)[0]


def test_a_newcomer_reclaims_a_seat_once_and_finds_its_secrets(host, moved):
    assert "Link for Ana Link for Ben" in host.read(moved.url("seats"))
    link, phone = link_for(host, moved, "Ana"), Client()
    assert "This link is for Ana" in text_of(Client().get(link))
    assert phone.post(link, {"name": "Anna", "password": "short"}).status_code == 422

    table = text_of(phone.post(link, {"name": "Anna", "password": "a long secret"}, follow=True))
    assert SECRET in table
    assert "Anna reclaimed Ana's seat." in table
    assert moved.personas.get(name="Ilse").seat.user.name == "Anna"
    assert Client().post(link, {"name": "Eve", "password": "a long secret"}).status_code == 410
    assert "Link for Ana" not in host.read(moved.url("seats"))
    assert [user.name for user in User.objects.filter(is_stand_in=True)] == ["Ben"]


def test_the_campaigns_invite_gives_a_new_seat_and_no_way_into_an_old_one(host, moved):
    eve, invite = Person("Eve"), f"/join/{moved.invites.get().token}/"
    assert "ask your Mythguide for the link to your own" in eve.read(invite)
    eve.client.post(invite)
    assert SECRET not in eve.read(moved.url("table"))
    ana = seat_of(moved, "Ana")
    assert ana.reclaim_token not in eve.get(moved.url("seats")).content.decode()
    assert eve.get(moved.url("seat-link", ana.pk)).status_code == 403


def test_someone_who_joined_afresh_swaps_that_seat_for_their_own(played, host, moved):
    link, old = link_for(host, moved, "Ana"), seat_of(moved, "Ana")
    played.ana.client.post(f"/join/{moved.invites.get().token}/")
    assert "You will give up the seat" in played.ana.read(link)
    played.ana.client.post(link)
    assert played.ana.user.seats.get(campaign=moved) == old
    assert moved.seats.present().count() == 3
    assert SECRET in played.ana.read(moved.url("table"))


def make_things(person, campaign, word):
    person.do(campaign.url("new-note"), title=f"{word} diary", readers="private")
    person.do(campaign.url("new-note"), title=f"{word} question", readers="guides")
    person.do(campaign.url("table-note"), text=f"{word} whisper", secrecy="private")
    person.do(campaign.url("begin"), name=f"{word} draft")


def things_seen(person, campaign, word):
    pages = [person.read(campaign.url(name)) for name in ("journal", "table", "personas")]
    found = person.read(campaign.url("log"), q=word)
    seen = set(re.findall(rf"{word} (diary|question|whisper|draft)", " ".join(pages)))
    return seen | ({"search"} if f"{word} whisper" in found else set())


EVERYTHING = {"diary", "question", "whisper", "draft", "search"}


def test_all_that_was_made_on_a_temporary_seat_comes_along_and_ends_with_the_account(played, host, moved):
    ana, link = played.ana, link_for(host, moved, "Ana")
    ana.client.post(f"/join/{moved.invites.get().token}/")
    make_things(ana, moved, "Qwillow")
    assert things_seen(ana, moved, "Qwillow") == EVERYTHING
    ana.client.post(link)
    assert things_seen(ana, moved, "Qwillow") == EVERYTHING
    assert import_campaign(host, downloaded(host, moved.url("export-campaign"))).personas.count() == 3

    ana.do("/account/delete/", proof="Ana")
    assert {note.title for note in Note.objects.filter(title__startswith="Qwillow")} == {"Qwillow question"}


@pytest.mark.parametrize("leaves", [False, True])
def test_a_seat_taken_by_mistake_waits_for_its_player_again(played, host, moved, leaves):
    ana, ben, bran = played.ana, played.ben, moved.personas.get(name="Bran")
    bens_seat, wrong, own = bran.seat, link_for(host, moved, "Ben"), link_for(host, moved, "Ana")
    ana.client.post(f"/join/{moved.invites.get().token}/")
    make_things(ana, moved, "Before")
    ana.client.post(wrong)
    make_things(ana, moved, "During")
    host.do(bran.url("geoza-roll"), secrecy="private", **ROLL_A)
    assert "It will wait for Ben again" in ana.read(own)
    if leaves:
        ana.do(moved.url("leave"))
    ana.client.post(own)

    assert Client().get(wrong).status_code == 410
    ben.client.post(link_for(host, moved, "Ben"))
    assert list(ben.user.seats.get(campaign=moved, left_at=None).personas.all()) == [bran]
    assert moved.entries.filter(kind="test").latest("number").owner == bens_seat
    for word in ("Before", "During"):
        assert (things_seen(ana, moved, word), things_seen(ben, moved, word)) == (EVERYTHING, set())


def test_a_guide_who_tries_a_link_keeps_their_seat(host, moved):
    link = link_for(host, moved, "Ana")
    assert "You already run this campaign" in host.refused(link)
    assert link_for(host, moved, "Ana") == link


def test_a_replaced_link_and_a_removed_seats_link_stop_working(played, host, moved):
    links = [link_for(host, moved, name) for name in ("Ana", "Ben")]
    host.do(moved.url("replace-seat-link", seat_of(moved, "Ana").pk))
    host.do(moved.url("remove-seat", seat_of(moved, "Ben").pk))
    assert [played.ana.client.post(link).status_code for link in links] == [410, 410]
    assert played.ana.client.post(link_for(host, moved, "Ana")).status_code == 302


def test_a_guide_who_has_not_arrived_cannot_be_left_in_charge(host, moved):
    ana = seat_of(moved, "Ana").pk
    assert "needs a Mythguide" in host.refused(moved.url("hand-campaign-over", ana))
    host.do(moved.url("set-role", ana), role="guide")
    assert "needs a Mythguide" in host.refused(moved.url("leave"))


def test_a_seat_that_was_left_has_no_link(played, host):
    played.ben.do(played.url("leave"))
    moved = import_campaign(host, downloaded(played.guide, played.url("export-campaign")))
    assert "Link for Ben" not in host.read(moved.url("seats"))
    assert not moved.seats.get(user__name="Ben").reclaim_token


def test_what_was_done_on_a_wrong_seat_is_not_its_players_to_undo_or_read(played, host, moved):
    ana, ben, own = played.ana, played.ben, link_for(host, moved, "Ben")
    ben.client.post(link_for(host, moved, "Ana"))
    ben.do(moved.url("new-note"), title="Qwillow", readers="private")
    note = moved.notes.latest("pk")
    ben.do(note.url("reveal-note"))
    ben.do(moved.url("table-note"), text="Zyxxo", secrecy="private")
    ben.client.post(own)
    ben.do(note.url("delete-note"))
    ana.client.post(link_for(host, moved, "Ana"))

    assert ["Qwillow" in each.read(moved.url("table")) for each in (ana, ben)] == [False, True]
    assert ["Zyxxo" in text_of(each.get(moved.url("undo"))) for each in (ana, ben)] == [False, True]
    seat = ben.user.seats.get(campaign=moved)
    with ZipFile(BytesIO(downloaded(ben, f"/account/downloads/{seat.pk}/"))) as archive:
        assert b"Zyxxo" in archive.read("table-notes.md")
