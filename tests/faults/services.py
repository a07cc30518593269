"""A PostgreSQL and a Redis of the tests' own, which they can crash and start again."""

import os
import shutil
import signal
import subprocess
from pathlib import Path

import psycopg
import redis

from tests.support.servers import Process, free_port


def postgres_bin():
    """The folder of PostgreSQL's server programs, which Debian keeps off the PATH."""
    initdb = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return initdb and Path(initdb).parent


class Service(Process):
    def start(self):
        super().start()
        self.wait_until(self.answers)

    def revive(self):
        if self.running.poll() is not None:
            self.start()


class Postgres(Service):
    def __init__(self, folder):
        self.port, launcher, cluster = free_port(), [], folder / "cluster"
        self.url = f"postgres://geoza@127.0.0.1:{self.port}/postgres"
        if os.geteuid() == 0:
            # PostgreSQL refuses to run as root.
            shutil.chown(folder, "postgres")
            launcher = ["setpriv", "--reuid=postgres", "--regid=postgres", "--clear-groups"]
        options = ["--username=geoza", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync"]
        initdb = [*launcher, postgres_bin() / "initdb", cluster, *options]
        subprocess.run(initdb, cwd=folder, check=True, stdout=subprocess.DEVNULL)
        # Only processes are killed here, so what the system has cached is as good as on disk.
        options = ["-h", "127.0.0.1", "-p", self.port, "-k", folder, "-c", "fsync=off"]
        super().__init__(
            [*launcher, postgres_bin() / "postgres", "-D", cluster, *options], {}, folder / "log"
        )

    def answers(self):
        try:
            psycopg.connect(self.url).close()
        except psycopg.OperationalError:
            return False
        return True

    def stop(self):
        """As a crash: every connection drops, and the next start recovers from the write-ahead log."""
        self.running.send_signal(signal.SIGQUIT)
        self.running.wait(60)


class Redis(Service):
    def __init__(self, folder):
        port = free_port()
        self.url = f"redis://127.0.0.1:{port}/0"
        super().__init__(
            ["redis-server", "--bind", "127.0.0.1", "--port", port, "--save", ""], {}, folder / "redis"
        )

    def answers(self):
        try:
            with redis.Redis.from_url(self.url) as client:
                return client.ping()
        except redis.ConnectionError:
            return False
