"""From the command to the first page, against a bare Django project on the same server."""

import subprocess
import time
from contextlib import suppress
from http.client import HTTPConnection
from statistics import median

from tests.support.servers import BIN, Process, free_port

from .sites import Bench, verdict

TARGET, STARTS = 3, 5


def run(bench: Bench) -> None:
    bare = bench.folder / "bare"
    bare.mkdir()
    plain = {"DJANGO_SETTINGS_MODULE": "bare.settings", "PYTHONPATH": str(bare)}
    subprocess.run([BIN / "django-admin", "startproject", "bare", bare], check=True, env={})
    ours = {name: value for name, value in bench.environment.items() if name == "DATABASE_URL"}
    samples = [
        (
            _first_page(bench, [BIN / "geoza", "serve"], ours, "/sign-in/"),
            _first_page(bench, [BIN / "uvicorn", "bare.asgi:application"], plain, "/"),
        )
        # The first start also sets the site up.
        for _ in range(1 + STARTS)
    ][1:]
    geoza, django = (median(times) for times in zip(*samples, strict=True))
    print(
        f"geoza serve gave its first page in {geoza:.2f} s, and a bare Django project in {django:.2f} s:"
        f" {geoza / django:.1f}x (target {TARGET}x{verdict(geoza / django <= TARGET)})."
    )


def _first_page(bench: Bench, command: list[object], environment: dict[str, str], path: str) -> float:
    port, start = free_port(), time.perf_counter()

    def answers() -> bool:
        with suppress(OSError):
            connection = HTTPConnection("127.0.0.1", port)
            connection.request("GET", path)
            return connection.getresponse().status == 200
        return False

    with Process(
        [*command, "--host", "127.0.0.1", "--port", port], environment, bench.folder / "start.log"
    ) as process:
        process.wait_until(answers)
        return time.perf_counter() - start
