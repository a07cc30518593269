"""Against a mock on 127.0.0.1. Most tests run the background task by hand, to see each step."""

import os
from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from campaigns import deleting_campaigns
from campaigns.discord import client, delivery
from campaigns.models import Audience, DiscordPost, Entry, Webhook
from tests.history.reading import publish
from tests.support.clients import Browser
from tests.support.discord import ADDRESS, THREAD, MockDiscord, eventually
from tests.support.geoza import ROLL_A, GeozaTable
from tests.support.parallel import own_redis
from tests.support.servers import Server, celery_worker
from toolkit import jobs
from toolkit.refusals import Refusal

BOTH = {"posts_rolls": "on", "posts_recaps": "on"}
ROLL_A_POST = "Ilse rolled Dodge against Difficulty 9: Marginal Failure."


@pytest.fixture
def discord(settings):
    with MockDiscord() as mock:
        settings.DISCORD_URL = mock.url
        yield mock


@pytest.fixture
def pauses(monkeypatch):
    """The seconds after which the task asked to be run again."""
    asked = []
    monkeypatch.setattr(jobs, "start", lambda *_, after=0: asked.append(after))
    return asked


@pytest.fixture
def connected(table, discord, pauses):
    table.open_session()
    table.guide.do(table.url("discord"), address=ADDRESS, **BOTH)
    deliver(table)
    assert discord.requests.pop()[0] == "/api/v10/webhooks/123456789012345678/Tok-en_Zyxxo?wait=true"
    discord.shown.clear()
    return table


def deliver(table, times=1):
    """As if any pause were over."""
    for _ in range(times):
        Webhook.objects.update(quiet_until=timezone.now())
        delivery.deliver(table.campaign.pk)


def roll(table, **data):
    return table.roll(table.ana, table.ilse, **ROLL_A, **data)


@pytest.mark.parametrize(
    "address",
    [
        "http://discord.com/api/webhooks/1/a",
        "https://discord.com.table.test/api/webhooks/1/a",
        "https://discord.com@table.test/api/webhooks/1/a",
        "https://table.test/https://discord.com/api/webhooks/1/a",
        "https://notdiscord.com/api/webhooks/1/a",
        "https://discord.com:8443/api/webhooks/1/a",
        "https://discord.com/api/webhooks/1/a/../../../users",
        "https://discord.com/api/webhooks/1/a\nHost: table.test",
        "https://discord.com/api/webhooks/١/é",
        "https://discord.com/channels/1/2",
    ],
)
def test_only_discords_webhook_addresses_pass(address):
    with pytest.raises(Refusal):
        client.path_in(address)


def test_each_of_discords_spellings_gives_one_path():
    hosts = ("discord.com/api", "discordapp.com/api", "canary.discord.com/api/v9", "ptb.discord.com/api")
    paths = {client.path_in(f"https://{host}/webhooks/1/a-b?thread_id=7") for host in hosts}
    assert paths == {"/api/v10/webhooks/1/a-b?wait=true&thread_id=7"}


def test_open_rolls_and_what_changes_them_are_posted_in_order(connected, discord):
    table = connected
    first = roll(table)
    table.ana.do(table.spend_path(first), points=1, already_spent=0)
    table.ana.do(table.url("table-note"), text="Table talk")
    table.guide.do(table.url("void", first.number))
    deliver(table, 2)
    spend = "Ilse spent 1 Myth Point on Dodge: Marginal Success."
    assert discord.posts == [f"{ROLL_A_POST}\n{spend}\nMarta voided Ilse's Dodge"]


def test_a_secret_roll_is_posted_only_once_it_is_revealed(connected, discord):
    table = connected
    table.guide.do(table.url("new-npc"), name="Zyxxo", count=1, ratings="Dodge 3")
    npc = table.campaign.personas.get(is_npc=True)
    table.guide.do(
        table.url("call"), persona_ids=[table.ilse.pk, npc.pk], choice="Aura", difficulty=7, results=0
    )
    roll(table, secrecy="blind")
    secret = roll(table, secrecy="private")
    table.ana.do(table.spend_path(secret), points=1, already_spent=0)
    deliver(table)
    assert discord.posts == []
    table.ana.do(table.url("reveal", secret.number))
    deliver(table)
    assert discord.posts == ["Ana revealed Ilse's Dodge: Marginal Success."]


def test_a_long_recap_is_posted_once_in_parts_that_fit_and_mention_nobody(connected, discord):
    text = "@everyone <@123> <@&4>\n" + "A line of the tale.\n" * 150 + "🎲" * 1500
    publish(connected, text)
    deliver(connected, 6)
    publish(connected, "Mended", opened=text)
    deliver(connected)
    assert all(len(post.encode("utf-16-le")) <= 4000 for post in discord.posts)
    whole = "".join(discord.posts)
    assert (whole.count("A line of the tale."), whole.count("🎲"), whole.count("Mended")) == (150, 1500, 0)
    assert "@\u200beveryone <@\u200b123> <@\u200b&4>" in whole
    assert all(message["allowed_mentions"] == {"parse": []} for _, message in discord.requests)


def test_the_guide_chooses_what_is_posted(connected, discord):
    connected.guide.do(connected.url("discord"), posts_recaps="on")
    roll(connected)
    publish(connected, "We won.")
    deliver(connected)
    connected.guide.do(connected.url("disconnect-discord"))
    assert discord.posts == ["# Session 1\n\nWe won."]
    assert not Webhook.objects.exists()


@pytest.mark.parametrize(
    ("answer", "times_sent"),
    [
        ((429, {"Retry-After": "65"}), 2),
        ((200, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "65"}), 1),
    ],
)
def test_nothing_is_sent_until_a_rate_limit_has_passed(connected, discord, pauses, answer, times_sent):
    discord.answers.append(answer)
    roll(connected)
    deliver(connected)
    connected.ben.do(connected.url("pool"), pool=1, difficulty=4)
    delivery.deliver(connected.campaign.pk)
    assert (len(discord.posts), pauses) == (1, [65.1])
    deliver(connected)
    assert "".join(discord.posts).count(ROLL_A_POST) == times_sent
    assert not DiscordPost.objects.exists()


@pytest.mark.parametrize("status", [404, 401, 307])
def test_a_dead_or_redirecting_webhook_is_not_tried_again_and_the_guide_is_told(connected, discord, status):
    table = connected
    discord.answers.append((status, {"Location": f"{discord.url}/elsewhere"}))
    for _ in range(2):
        roll(table)
        deliver(table)
    assert len(discord.requests) == 1
    assert "Posting has stopped" in table.guide.read(table.url("table"))
    assert "Discord" not in table.ana.read(table.url("table"))
    for name in ("campaign-home", "discord"):
        assert "not getting through" in table.guide.read(table.url(name))
    table.guide.do(table.url("try-discord"))
    deliver(table)
    assert discord.posts == [ROLL_A_POST] * 2
    assert "Connected." in table.guide.read(table.url("discord"))


def test_trouble_is_retried_ever_more_slowly_and_reported_once(connected, discord, pauses):
    discord.answers += [(None, {}), *[(503, {})] * 5]
    roll(connected)
    deliver(connected, 6)
    assert [int(pause) for pause in pauses] == [2, 10, 60, 300, 900, 900]
    assert connected.campaign.entries.filter(kind="discord").count() == 1
    assert "1 post waits" in connected.guide.read(connected.url("discord"))
    DiscordPost.objects.update(queued_at=timezone.now() - timedelta(days=2))
    roll(connected)
    deliver(connected)
    assert discord.posts[-1] == ROLL_A_POST
    assert Webhook.objects.get().failure == ""


def test_a_refused_line_is_left_out_with_discords_reason_and_the_rest_arrive(connected, discord):
    table, discord.blocked_word = connected, "Grog"
    first = roll(table)
    table.guide.do(table.url("void", first.number), reason="Grog")
    roll(table)
    deliver(table, 4)
    assert discord.shown == [ROLL_A_POST] * 2
    assert not DiscordPost.objects.exists()
    told = "Message was blocked by automatic moderation. Left out: a line under “Ilse rolled"
    assert table.guide.read(table.url("table")).count(told) == 1
    assert "Discord" not in table.ana.read(table.url("table"))
    assert "Connected." in table.guide.read(table.url("discord"))


def test_a_forum_channel_gets_one_thread(table, discord, pauses):
    discord.is_forum = True
    table.guide.do(table.url("discord"), address=ADDRESS, **BOTH)
    deliver(table)
    roll(table)
    deliver(table)
    assert (discord.threads, discord.shown[1:]) == (["The Salt Road"], [ROLL_A_POST])
    assert discord.requests[-1][0].endswith(f"?wait=true&thread_id={THREAD}")


def test_a_closed_channel_keeps_its_posts_and_the_guide_reads_why(connected, discord):
    discord.answers.append((400, {}, {"code": 160005, "message": "Thread is locked\0 Tok-en_Zyxxo" * 20}))
    roll(connected)
    deliver(connected, 2)
    page = connected.guide.read(connected.url("discord"))
    assert ("Thread is locked" in page, "Zyxxo" in page) == (True, False)
    assert (len(discord.requests), DiscordPost.objects.count()) == (1, 1)


@pytest.mark.parametrize("status", [503, 403])
def test_a_recap_outlasts_any_outage(connected, discord, status):
    discord.answers.append((status, {}))
    roll(connected)
    deliver(connected)
    publish(connected, "We won.")
    DiscordPost.objects.update(queued_at=timezone.now() - timedelta(days=9))
    connected.guide.do(connected.url("try-discord"))
    deliver(connected)
    assert discord.shown == ["# Session 1\n\nWe won."]


def test_what_waited_through_a_restart_is_sent(connected, discord, monkeypatch):
    publish(connected, "We won.")
    monkeypatch.setattr(jobs, "start", lambda task, *args, after=0: task(*args))
    delivery.resume()
    assert discord.shown == ["# Session 1\n\nWe won."]


def test_words_taken_out_of_a_waiting_recap_are_not_sent(connected, discord):
    table = connected
    publish(table, "The Duke did it.")
    table.guide.do(table.url("withdraw-recap", 1))
    deliver(table)
    publish(table, "The Duke did it.")
    publish(table, "Someone did it.", opened="The Duke did it.")
    deliver(table, 2)
    assert discord.posts == ["# Session 1\n\nSomeone did it."]


def test_what_is_no_longer_the_tables_to_see_is_not_sent(connected, discord):
    table = connected
    narrowed = roll(table)
    table.ana.do(table.spend_path(narrowed), points=1, already_spent=0)
    table.ana.do(table.url("reveal", roll(table, secrecy="private").number))
    roll(table)
    Entry.objects.filter(pk__in=[narrowed.pk, table.newest("revealed").pk]).update(audience=Audience.PRIVATE)
    deliver(table, 2)
    assert discord.posts == [ROLL_A_POST]


def test_what_waits_is_dropped_when_its_kind_is_turned_off(connected, discord):
    publish(connected, "We won.")
    roll(connected)
    connected.guide.do(connected.url("discord"), posts_rolls="on")
    deliver(connected, 2)
    assert discord.posts == [ROLL_A_POST]


def test_links_and_addresses_arrive_whole(connected, discord):
    link = "https://maps.table.test/@everyone/old_mill?x=1&y=2#@51.5"
    connected.guide.do(connected.url("void", roll(connected).number), reason=f"*see* {link}")
    publish(connected, f"[The map]({link}) from ana@table.test, @here")
    deliver(connected)
    assert f"\\*see\\* {link}\n" in discord.shown[0]
    assert discord.shown[0].endswith(f"[The map]({link}) from ana@table.test, @\u200bhere")


def test_a_campaign_is_erased_with_its_waiting_posts(connected):
    roll(connected)
    deleting_campaigns.erase(connected.campaign)
    connection.check_constraints()
    assert not DiscordPost.objects.exists()


def test_the_address_is_on_no_page_and_in_no_entry(connected):
    assert "Zyxxo" in Webhook.objects.get().path
    for name in ("discord", "campaign-home", "table", "log", "log-csv"):
        assert b"Zyxxo" not in b"".join(connected.guide.get(connected.url(name)))
    assert "Zyxxo" not in str(list(Entry.objects.values()))


def test_connecting_is_refused_with_a_reason(table, discord, settings):
    path = table.url("discord")
    assert "Paste" in table.guide.refused(path, **BOTH)
    assert "not the address" in table.guide.refused(path, address=discord.url, **BOTH)
    settings.DISCORD_URL = ""
    assert "turned posting to Discord off" in table.guide.refused(path, address=ADDRESS, **BOTH)
    assert discord.requests == []


def test_a_roll_asks_nothing_about_discord_without_a_webhook(table):
    ilse = table.ilse
    with CaptureQueriesContext(connection) as asked:
        table.ana.do(ilse.url("geoza-roll"), **ROLL_A)
    assert any("campaigns_entry" in query["sql"] for query in asked)
    assert not [query for query in asked if "webhook" in query["sql"] or "discordpost" in query["sql"]]


def test_rolls_go_on_while_discord_hangs_and_then_arrive_once(transactional_db, discord, settings):
    settings.REDIS_URL = ""
    table = GeozaTable()
    discord.answering.clear()
    table.guide.do(table.url("discord"), address=ADDRESS, **BOTH)
    eventually(lambda: discord.requests)
    for _ in range(3):
        roll(table)
    assert len(discord.requests) == 1
    discord.answering.set()
    eventually(lambda: not DiscordPost.objects.exists())
    assert "\n".join(discord.posts[1:]).splitlines() == [ROLL_A_POST] * 3


@pytest.mark.slow
def test_a_celery_worker_posts(transactional_db, discord, settings, tmp_path):
    if not settings.REDIS_URL or connection.vendor != "postgresql":
        pytest.skip("Needs PostgreSQL and Redis.")
    # A queue of its own, which the worker that other tests share does not read.
    redis = own_redis(spare=True)
    database = urlsplit(os.environ["DATABASE_URL"])._replace(path=connection.settings_dict["NAME"]).geturl()
    environment = {"REDIS_URL": redis, "DATABASE_URL": database, "GEOZA_DISCORD_URL": discord.url}
    table = GeozaTable()
    discord.answers.append((429, {"Retry-After": "1"}))
    with celery_worker(environment, tmp_path / "worker"), Server(environment, tmp_path / "server") as server:
        Browser(server.port, table.guide.seat).post(table.url("discord"), address=ADDRESS, **BOTH)
        eventually(lambda: not DiscordPost.objects.exists())
    assert discord.posts == ["**The Salt Road** posts here from Geoza Table."] * 2


def test_nothing_is_posted_for_a_deleted_campaign(connected, discord):
    roll(connected)
    connected.guide.do(connected.url("delete-campaign"), name="The Salt Road")
    deliver(connected)
    assert discord.shown == []
