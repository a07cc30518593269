"""A long PDF whose worker is killed in the middle of it."""

from contextlib import ExitStack

import pytest

from tests.faults.play import Play
from tests.geoza_site.running import embedded, eventually
from tests.geoza_site.workers import children_of
from tests.support.servers import Server, celery_worker, scratch_database
from toolkit.text import digest_of

pytestmark = pytest.mark.slow


@pytest.fixture(params=["subprocess", "celery"])
def site(request, tmp_path):
    """The server, and the process whose children draw PDFs."""
    with ExitStack() as stack:
        environment = embedded(tmp_path)
        if request.param == "celery":
            _, redis = request.getfixturevalue("services")
            environment |= {"DATABASE_URL": stack.enter_context(scratch_database()), "REDIS_URL": redis.url}
        server = parent = stack.enter_context(Server(environment, tmp_path / "log"))
        if request.param == "celery":
            parent = stack.enter_context(celery_worker(environment, tmp_path / "worker"))
        yield server, parent
        assert "Traceback" not in server.output


def test_it_is_made_again_while_play_goes_on(site):
    server, parent = site
    play = Play(server)
    notes = {"field": "notes", "text": "We walked on.\n" * 400, "opened_digest": digest_of("")}
    play.player.do(f"{play.sheet}notes/", **notes)
    job = play.player.do(f"{play.table}print/party.pdf").headers["HX-Redirect"]

    eventually(lambda: play.query("select 1 from campaigns_printjob where state = 'running'"))
    for child in children_of(parent):
        if "resource_tracker" not in " ".join(child.cmdline()):
            child.kill()
    # In place of half a minute's silence.
    play.query("update campaigns_printjob set heard_at = '2001-01-01 00:00:00' returning 1")

    assert "Trying again" in play.player.read(job)
    assert play.rolling().send().is_acknowledged
    eventually(lambda: "Open the PDF" in play.player.read(job))
    assert play.player.get(f"{job.removesuffix('/')}.pdf").content.startswith(b"%PDF")
    assert play.guide.http.get(f"{job.removesuffix('/')}.pdf").status_code == 404
