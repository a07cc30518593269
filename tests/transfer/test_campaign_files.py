"""A campaign leaves as a file and arrives whole, with its secrets where they were."""

import json
import re
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.db import connection
from django.db.models import AutoField
from django.test import Client

from campaigns.games import GAMES
from campaigns.imported_seats import occupy
from campaigns.models import Campaign, SignInLink, Webhook
from geoza_site.demo import add_sample_campaigns
from journal.directory import restamp
from tests.support.geoza import ROLL_A
from tests.support.people import Person, text_of
from tests.transfer.files import Unpacked, downloaded, import_campaign
from transfer.backups.contents import OTHERS_APPS
from transfer.campaign_files.contents import LEFT_OUT, exported_tables
from transfer.campaign_files.exporting import export_campaign

FAR = 7_654_000


def test_every_model_is_exported_or_expressly_left_out():
    ours = {
        model._meta.label_lower
        for model in apps.get_models(include_auto_created=True)
        if model._meta.app_label not in OTHERS_APPS
    }
    exported = {table.name for table in exported_tables()}
    assert ours - exported == set(LEFT_OUT), "Decide in transfer/campaign_files/contents.py."


def start_ids_at(first):
    with connection.cursor() as cursor:
        for table in exported_tables():
            name = table.model._meta.db_table
            if not isinstance(table.model._meta.pk, AutoField):
                continue
            if connection.vendor == "sqlite":
                cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [name])
                cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [name, first])
            else:
                cursor.execute(f"ALTER TABLE {name} ALTER id RESTART WITH {first}")


def file_of(campaign):
    file = BytesIO()
    export_campaign(campaign.seats.get(role="guide"), file)
    return file.getvalue()


def pages_of(campaign):
    """What each seat reads on each page, and the addresses that its controls post to."""
    names = (
        "table",
        "campaign-home",
        "personas",
        "sessions",
        "between-sessions",
        "library",
        "journal",
        "dice",
    )
    paths = [campaign.url(name) for name in names]
    for session in campaign.sessions.order_by("number"):
        numbers = session.entries.order_by("number").values_list("number", flat=True)
        paths += [f"{campaign.url('session-log', session.number)}?after={n - 1}" for n in numbers[::50]]
        paths.append(session.url("recap"))
    paths += [note.url("journal-note") for note in campaign.notes.order_by("pk")]
    for persona in campaign.personas.order_by("pk"):
        paths += [persona.url("sheet"), persona.url("history")]
    for seat in campaign.seats.order_by("pk"):
        client = Client()
        client.force_login(seat.user, "django.contrib.auth.backends.ModelBackend")
        for path in paths:
            response = client.get(path)
            controls = re.findall(r'hx-post="([^"]+)"', response.content.decode())
            yield response.status_code, text_of(response), [re.sub(r"\d+", "", each) for each in controls]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_each_seat_of_the_demo_reads_the_same_after_a_move(db, game):
    start_ids_at(FAR)
    add_sample_campaigns()
    original = Campaign.objects.get(game_key=game)
    others_own = original.notes.filter(readers="private").exclude(author__role="guide")
    content = file_of(original)
    others_own.delete()
    restamp(original)
    sent = Unpacked(content)
    assert not re.search(rf"[ \[\"/]{FAR // 1000}\d\d\d\b", json.dumps(sent)), "An id was not renumbered."

    moved = import_campaign(Person("Importer"), content)
    moved.seats.filter(role="guide").update(user=original.seats.get(role="guide").user)
    for old, new in zip(original.seats.order_by("pk"), moved.seats.order_by("pk"), strict=True):
        if new.reclaim_token:
            occupy(new, old.user)

    for before, after in zip(pages_of(original), pages_of(moved), strict=True):
        assert after == before
    again = Unpacked(file_of(moved))
    assert again["entry"].pop()["kind"] == "import"
    again["campaign"][0]["revision"] -= 1
    assert again == sent


def test_a_file_holds_no_key_to_the_site_and_no_one_elses_private_note(played):
    Webhook.objects.create(campaign=played.campaign, path="/api/webhooks/1/the-secret")
    Campaign.objects.update(posts_to_discord=True)
    played.guide.client.post("/account/device/")
    content = downloaded(played.guide, played.url("export-campaign"))
    with ZipFile(BytesIO(content)) as archive:
        text = b"".join(archive.read(name) for name in archive.namelist()).decode()

    keys = (played.campaign.invites.get().token, played.ana.user.password, SignInLink.objects.get().digest)
    for secret in (*keys, "the-secret", "Ana's private page", "Elsewhere", "Otto"):
        assert secret not in text
    for kept in ("Marta's private page", "Ana's guides page", "I pocket the ring", "Owes the Duke"):
        assert kept in text
    assert len(Unpacked(content)["notepicture"]) == 2
    assert not import_campaign(played.outsider, content).posts_to_discord


def test_a_file_of_an_imported_campaign_holds_no_link_to_its_seats(played, campaign_file):
    moved = import_campaign(played.outsider, campaign_file)
    again = json.dumps(Unpacked(downloaded(played.outsider, moved.url("export-campaign"))))
    tokens = moved.seats.exclude(reclaim_token="").values_list("reclaim_token", flat=True)
    assert [token in again for token in tokens] == [False, False]


def test_only_a_guide_exports(played):
    path = played.url("export-campaign")
    assert played.ana.get(path).status_code == 403
    assert played.outsider.get(path).status_code == 404
    assert played.guide.get(f"/as/{played.ana.seat.pk}{path}").status_code == 403


def test_a_guide_cannot_export_another_guides_private_notes_from_their_seat(played):
    played.guide.do(played.url("set-role", played.ana.seat.pk), role="guide")
    content = downloaded(played.guide, f"/as/{played.ana.seat.pk}{played.url('export-campaign')}")
    assert [note["title"] for note in Unpacked(content)["note"]] == ["Ilse", "Bran", "Ana's guides page"]


def test_sending_a_file_twice_with_one_key_makes_one_campaign(played, campaign_file):
    first, second = (import_campaign(played.outsider, campaign_file, key="once") for _ in range(2))
    assert first == second


def test_play_goes_on_in_the_imported_campaign(played, campaign_file):
    moved = import_campaign(played.outsider, campaign_file)
    ilse = moved.personas.get(name="Ilse")
    roll = moved.entries.filter(kind="test").earliest("number")
    played.outsider.do(moved.url("void", roll.number))
    held = [campaign.personas.get(name="Ilse").points["myth"] for campaign in (played.campaign, moved)]
    assert held == [2, 3]
    assert played.outsider.get(ilse.url("portrait", ilse.portrait_digest)).content == bytes(
        ilse.portrait.jpeg
    )


def test_a_file_from_before_a_table_or_a_field_was_added_still_opens(played, campaign_file):
    older = Unpacked(campaign_file)
    del older["nextsession"], older["reply"], older["campaign"][0]["archived"], older["note"][0]["caption"]
    assert import_campaign(played.outsider, older.packed()).notes.filter(persona=None).count() == 2


def test_a_roller_whose_name_reads_as_json_can_be_imported(table):
    table.guide.user.name = "null"
    table.guide.user.save()
    assert table.roll(table.guide, table.ilse, **ROLL_A).data["rolled_by"] == "null"
    moved = import_campaign(Person("Importer"), file_of(table.campaign))
    assert moved.entries.get(kind="test").data["rolled_by"] == "null"
