"""Real server processes on loopback, for the benchmarks and the tests."""

import os
import random
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import cycle, islice
from pathlib import Path
from urllib.parse import urlsplit
from uuid import uuid4

import httpx
import psycopg

from tests.support.parallel import MOST_PROCESSES, PROCESS

BIN = Path(sys.executable).parent
START_SECONDS = 90
# This process's share of ports below those that the system hands to outgoing connections.
_PORTS = range(20_000 + PROCESS, 32_000, MOST_PROCESSES)
# Shuffled, as another checkout may be running its tests too.
_next_ports = cycle(random.sample(_PORTS, len(_PORTS)))


def free_port() -> int:
    """One that stays free while a server starts or restarts."""
    for port in islice(_next_ports, len(_PORTS)):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise RuntimeError("No port is free.")


def answers(url: str) -> bool:
    try:
        # It is plain HTTP, and loading certificates for each poll would slow the start that it waits for.
        return httpx.get(f"{url}/healthz", trust_env=False, verify=False).is_success
    except httpx.TransportError:
        return False


class Process:
    """A command whose output goes to a file. Leaving its `with` block ends it."""

    def __init__(self, command: Sequence[object], environment: Mapping[str, str], log: Path) -> None:
        self.command, self.log = [str(word) for word in command], log
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("DJANGO_")}
        # Without cached bytecode, each start would compile Django afresh.
        self.environment = inherited | {"PYTHONDONTWRITEBYTECODE": ""} | dict(environment)

    def __enter__(self) -> "Process":
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    @property
    def output(self) -> str:
        return self.log.read_text()

    def start(self) -> None:
        with self.log.open("a") as log:
            self.running = subprocess.Popen(
                self.command, env=self.environment, cwd=self.log.parent, stdout=log, stderr=subprocess.STDOUT
            )

    def stop(self) -> None:
        self.running.terminate()
        try:
            self.running.wait(15)
        except subprocess.TimeoutExpired:
            self.running.kill()
            raise

    def kill(self) -> None:
        """As `kill -9` does."""
        self.running.kill()
        self.running.wait()

    def wait_until(self, ready: Callable[[], bool]) -> None:
        deadline = time.monotonic() + START_SECONDS
        while not ready():
            if self.running.poll() is not None or time.monotonic() > deadline:
                self.running.kill()
                raise RuntimeError(f"{self.command[0]} did not start:\n{self.output}")
            time.sleep(0.05)


class Server(Process):
    """`geoza serve`, on a free port."""

    def __init__(self, environment: Mapping[str, str], log: Path, *options: str, bin_dir: Path = BIN) -> None:
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        command = [bin_dir / "geoza", "serve", "--host", "127.0.0.1", "--port", self.port, *options]
        super().__init__(command, environment, log)

    def __enter__(self) -> "Server":
        self.start()
        return self

    def start(self) -> None:
        super().start()
        self.wait_until(lambda: answers(self.url))


def celery_worker(environment: Mapping[str, str], log: Path, concurrency: int = 1) -> Process:
    command = [BIN / "celery", "--app", "geoza_site.celery", "worker", "--concurrency", concurrency]
    return Process(command, environment, log)


@contextmanager
def scratch_database() -> Iterator[str]:
    """The address of an empty database, on the server that DATABASE_URL names."""
    server, name = os.environ["DATABASE_URL"], f"scratch_{uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(server)._replace(path=f"/{name}").geturl()
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")
