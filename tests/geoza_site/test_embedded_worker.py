"""The subprocess that makes PDFs when there is no Celery."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.geoza_site.evening import Evening
from tests.geoza_site.running import ImportSpy, eventually, is_running, serve

pytestmark = pytest.mark.slow


def test_the_worker_starts_early_is_replaced_once_and_exits_with_the_web_process(tmp_path):
    spy = ImportSpy(tmp_path / "spy")
    with serve(tmp_path, PYTHONPATH=str(spy.folder)) as server:
        evening = Evening(server)
        [first] = eventually(spy.pids)
        assert first != server.running.pid
        assert "Dodge" in evening.pdf_text()
        assert spy.pids() == {first}

        os.kill(first, signal.SIGKILL)
        with ThreadPoolExecutor(3) as players:
            sheets = [players.submit(evening.pdf_text, "letter") for _ in range(3)]
        assert all("Dodge" in sheet.result() for sheet in sheets)
        [second] = spy.pids() - {first}
        assert second != server.running.pid
        assert is_running(second)

        server.running.kill()
        assert eventually(lambda: not is_running(second))


def test_without_pango_play_goes_on_and_the_pdf_link_leads_to_the_printable_page(tmp_path):
    (tmp_path / "stand-in").mkdir()
    (tmp_path / "stand-in" / "weasyprint.py").write_text("raise OSError('cannot load library libpango')")
    with serve(tmp_path, PYTHONPATH=str(tmp_path / "stand-in")) as server:
        evening = Evening(server)
        page = evening.player.get(f"{evening.sheet}sheet.pdf")
        assert page.url.path == f"{evening.sheet}print/"
        assert "cannot make PDFs" in page.text
        assert "Dodge" in page.text
        evening.play_a_session()
    assert "Traceback" not in server.output
