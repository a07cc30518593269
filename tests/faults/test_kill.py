"""`kill -9`, on SQLite or on PostgreSQL, whichever the suite runs on."""

import re

import psycopg
import pytest
from django.conf import settings

from tests.faults.play import Play
from tests.geoza_site.running import serve

pytestmark = pytest.mark.slow

KILLS = 20
# A kill can fall just as a job's process is being started, and Python then finds its parent gone.
ORPHANED_WORKER = re.compile(r"Traceback.*\n.*<string>.*\n.*in spawn_main\n(?: .*\n)*EOFError")


@pytest.fixture
def database_url(request):
    if not settings.REDIS_URL:
        return ""
    postgres, _ = request.getfixturevalue("services")
    with psycopg.connect(postgres.url, autocommit=True) as database:
        database.execute("create database killed")
    return postgres.url.removesuffix("postgres") + "killed"


def test_killing_the_web_process_loses_and_doubles_nothing(tmp_path, database_url):
    with serve(tmp_path, DATABASE_URL=database_url) as server:
        play, cut_off = Play(server), 0
        play.awarding(200).send()
        for kill in range(KILLS):
            with play.busy(acknowledged=5 + kill % 7):
                server.kill()
            server.start()
            play.audit()
            cut_off += len(play.unanswered())
            for act in play.unanswered():
                assert act.send().is_acknowledged, act.answer.text

    assert cut_off >= KILLS
    assert all(act.is_acknowledged for act in play.acts)
    spent = sum("spend" in act.path for act in play.acts)
    assert spent >= KILLS
    assert play.audit() == 3 + sum(act.data.get("amount", 0) for act in play.acts) - spent
    assert "Traceback" not in ORPHANED_WORKER.sub("", server.output)
