"""Two web workers on PostgreSQL and Redis, with each part failing in turn."""

import re
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from websockets.exceptions import InvalidStatus

from tests.faults.play import Play
from tests.geoza_site.evening import PASSWORD, Device
from tests.geoza_site.running import embedded, eventually
from tests.geoza_site.sockets import next_card, until_closed
from tests.geoza_site.workers import children_of, sockets_on_two_workers
from tests.support.servers import Server, answers, celery_worker


@pytest.fixture(scope="module")
def site(services, tmp_path_factory):
    (postgres, redis), folder = services, tmp_path_factory.mktemp("site")
    environment = embedded(folder, DATABASE_URL=postgres.url, REDIS_URL=redis.url)
    with Server(environment, folder / "log", "--workers", "2") as server:
        yield server, Play(server)


@pytest.fixture
def postgres(services):
    yield services[0]
    services[0].revive()


@pytest.fixture
def redis(services):
    yield services[1]
    services[1].revive()


@pytest.fixture
def web(site):
    server, _ = site
    earlier = len(server.output)
    yield server
    log = server.output[earlier:]
    assert "Traceback" not in log, log
    assert len(log.splitlines()) < 30, log


@pytest.fixture
def play(site, web):
    return site[1]


@pytest.fixture
def stack():
    with ExitStack() as sockets:
        yield sockets


def all_at_once(acts):
    start = threading.Barrier(len(acts))
    with ThreadPoolExecutor(len(acts)) as threads:
        return list(threads.map(lambda act: (start.wait(), act.send())[1], acts))


def assert_live_on_both_workers(web, play, stack):
    first, second = sockets_on_two_workers(web, play, stack)
    number = play.rolling().send().number
    assert next_card(first) == next_card(second) == number


def test_fifty_spends_race_for_one_myth_point(web, play, stack):
    assert_live_on_both_workers(web, play, stack)
    play.awarding(play.audit() - 1, take="", reason="Down to one").send()
    # Each is on a roll of its own, so only the balance can stop it.
    spends = all_at_once([play.spending(play.rolling().send()) for _ in range(50)])
    # On a starved machine, some may have found every database connection taken.
    answers = [(act if act.answer.status_code < 500 else act.send()).answer for act in spends]

    assert sorted(answer.status_code for answer in answers) == [200] + [422] * 49
    assert {answer.text for answer in answers if answer.is_error} == {"Ilse has no Myth Points left."}
    assert play.audit() == 0


def test_with_redis_down_rolls_commit_and_seats_catch_up(web, play, redis, stack):
    sockets = sockets_on_two_workers(web, play, stack)
    [(revision,)] = play.query("select revision from campaigns_campaign")
    redis.kill()

    missed = [play.rolling().send().number for _ in range(10)]
    for socket in sockets:
        socket.send("?")
        assert f'<div data-revision="{missed[-1]}"></div>' in until_closed(socket)
    for _ in range(10):
        with pytest.raises(InvalidStatus):
            play.guide.socket(play.table)
    caught_up = play.guide.get(f"{play.table}updates/?after={revision}").text
    assert sorted(re.findall(r'<article[^>]* id="card-(\d+)"', caught_up)) == sorted(missed)
    assert "no_pdf" in play.player.get(f"{play.sheet}sheet.pdf").url.params

    redis.start()
    assert_live_on_both_workers(web, play, stack)
    play.audit()


def test_a_socket_that_outlasts_a_redis_restart_hears_rolls_again(web, play, redis, stack):
    sockets = sockets_on_two_workers(web, play, stack)
    redis.kill()
    redis.start()
    for socket in sockets:
        eventually(lambda socket=socket: play.rolling().send().is_acknowledged and next_card(socket, 0.5))


def test_a_redis_that_hangs_holds_up_no_roll(play, redis):
    redis.running.send_signal(signal.SIGSTOP)
    try:
        assert all(act.is_acknowledged for act in all_at_once([play.rolling() for _ in range(6)]))
    finally:
        redis.running.send_signal(signal.SIGCONT)
    play.audit()


def test_signing_out_closes_sockets_on_both_workers(web, play, stack, monkeypatch):
    laptop = Device(web.url)
    laptop.submit("/sign-in/", username="Marta", password=PASSWORD)
    monkeypatch.setattr(play, "guide", laptop)
    sockets = sockets_on_two_workers(web, play, stack)
    laptop.post("/sign-out/")
    for socket in sockets:
        until_closed(socket)


def test_postgres_crashes_amid_play(web, play, postgres, stack):
    play.awarding(100).send()
    socket = stack.enter_context(play.guide.socket(play.table))
    with play.busy(acknowledged=12):
        postgres.stop()
        socket.send("?")
        with ThreadPoolExecutor() as threads:
            roll = threads.submit(play.rolling().send)
            page, health = threads.map(play.player.http.get, [play.table, "/healthz"])
    assert roll.result().answer.text.startswith("Nothing was recorded")
    assert (page.status_code, health.status_code) == (503, 503)
    assert "database is not answering" in page.text
    until_closed(socket)
    assert socket.close_code == 1013

    postgres.start()
    eventually(lambda: answers(web.url))
    play.audit()
    for act in [*play.unanswered(), roll.result()]:
        eventually(lambda act=act: act.send().is_acknowledged)
    assert_live_on_both_workers(web, play, stack)
    play.audit()


def test_a_restart_of_postgres_between_rolls_fails_none(play, postgres):
    # This fills the pools with connections, which the restart leaves dead.
    all_at_once([play.rolling() for _ in range(30)])
    postgres.stop()
    postgres.start()
    assert all(play.rolling().send().is_acknowledged for _ in range(10))


def test_pages_that_are_not_found_keep_no_database_connection(play):
    with ThreadPoolExecutor(8) as threads:
        statuses = threads.map(lambda _: play.player.http.get("/favicon.ico").status_code, range(40))
        assert set(statuses) == {404}
    # A connection that is kept cannot be replaced once it has died, so the next 404 in its thread would fail.
    play.query(
        "select pg_terminate_backend(pid, 5000) from pg_stat_activity"
        " where pid != pg_backend_pid() and datname = current_database()"
    )
    assert {play.player.http.get("/favicon.ico").status_code for _ in range(10)} == {404}


def test_play_goes_on_without_the_celery_worker_and_a_new_one_makes_pdfs(web, play, redis, tmp_path):
    def is_pdf(paper="letter"):
        """When no worker answers in time, the sheet comes as a page to print."""
        sheet = play.player.get(f"{play.sheet}sheet.pdf?paper={paper}")
        assert sheet.content.startswith(b"%PDF") or "Dodge" in sheet.text
        return sheet.content.startswith(b"%PDF")

    with celery_worker(web.environment, tmp_path / "worker") as worker, ThreadPoolExecutor(1) as thread:
        assert any(is_pdf("a4") for _ in range(4))
        for process in [*children_of(worker), worker]:
            process.kill()

        waiting = thread.submit(is_pdf)
        assert all(play.rolling().send().is_acknowledged for _ in range(10))
        assert not (waiting.done() and waiting.result())
        worker.start()
        assert waiting.result() or any(is_pdf() for _ in range(3))
    play.audit()
