"""A laptop whose disk fills during play."""

import psutil
import pytest

from tests.faults.disk import disk_full
from tests.faults.play import Play
from tests.geoza_site.running import serve

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not psutil.LINUX, reason="Only Linux can limit a running process."),
]


def test_with_the_disk_full_nothing_is_recorded_and_the_player_is_told(tmp_path):
    with serve(tmp_path) as server:
        play = Play(server)
        play.awarding(100).send()
        roll = play.rolling().send()
        with disk_full(server):
            failed = [act.send() for act in (play.spending(roll), *(play.rolling() for _ in range(10)))]
            photograph = {"portrait": bytes(5 * 2**20)}
            upload = play.player.http.post(f"{play.sheet}portrait/", files=photograph)
            assert "Marginal Failure" in play.player.read(play.table)
        assert {(act.answer.status_code, act.is_denied) for act in failed} == {(503, True)}
        assert (upload.status_code, upload.text) == (
            507,
            "The server's disk is full, so nothing was recorded.",
        )
        assert play.audit() == 103

        assert all("Geoza-Repeat" not in act.send().answer.raise_for_status().headers for act in failed)
        assert play.audit() == 102

        with play.busy(acknowledged=8), disk_full(server):
            assert play.rolling().send().is_denied
        server.kill()
        assert not play.unanswered()
        play.audit()
        assert play.query("pragma integrity_check") == [("ok",)]
    assert server.output.count("The database or the disk is failing") == 1
    assert "Traceback" not in server.output
