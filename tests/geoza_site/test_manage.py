"""`manage.py`, as in any Django project."""

import re
import sys

import pytest

from tests.geoza_site.evening import Device
from tests.geoza_site.running import ROOT, embedded, run
from tests.support.servers import Process, answers, free_port

pytestmark = pytest.mark.slow

MANAGE = [sys.executable, ROOT / "manage.py"]


def test_check_finds_nothing(tmp_path):
    assert "identified no issues" in run(*MANAGE, "check", cwd=tmp_path, env=embedded(tmp_path))


def test_runserver_serves_pages_and_static_files(tmp_path):
    run(*MANAGE, "migrate", cwd=tmp_path, env=embedded(tmp_path))
    address = f"127.0.0.1:{free_port()}"
    with Process(
        [*MANAGE, "runserver", "--noreload", address], embedded(tmp_path), tmp_path / "log"
    ) as server:
        server.wait_until(lambda: answers(f"http://{address}"))
        device = Device(f"http://{address}")
        stylesheet = re.search(r'"(/static/[^"]+\.css)"', device.get("/sign-in/").text)[1]
        assert device.get(stylesheet).headers["Content-Type"].startswith("text/css")
