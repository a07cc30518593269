"""Starting the real commands, each on a data folder of its own."""

import os
import re
import subprocess
import time
from pathlib import Path
from urllib.parse import urlsplit

import psutil

from tests.support.servers import BIN, Server

ROOT = Path(__file__).parents[2]


def embedded(folder, **more):
    """The environment of a laptop, whatever the rest of the suite runs on."""
    unset = dict.fromkeys(("DATABASE_URL", "REDIS_URL", "GEOZA_URL", "GEOZA_DEBUG", "PYTHONPATH"), "")
    return unset | {"GEOZA_DATA_DIR": str(folder / "data")} | more


def serve(folder, bin_dir=BIN, **more):
    return Server(embedded(folder, **more), folder / "log", bin_dir=bin_dir)


def run(*command, cwd, env=None, status=0):
    """What the command printed, once it has ended with that status."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("DJANGO_")}
    ended = subprocess.run(
        [str(word) for word in command],
        cwd=cwd,
        env=inherited | (env or {}),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=600,
    )
    assert ended.returncode == status, ended.stdout
    return ended.stdout


def claim_path(server):
    """From the link that was printed last."""
    return urlsplit(re.findall(r"http\S+/claim/\S+", server.output)[-1]).path


def eventually(found):
    for _ in range(1200):
        if result := found():
            return result
        time.sleep(0.05)
    raise AssertionError("It never happened.")


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


class ImportSpy:
    """Notes each process that tries to import WeasyPrint, given `folder` as its PYTHONPATH."""

    HOOK = """
import os, sys

def note(event, args):
    if event == "import" and args[0].partition(".")[0] == "weasyprint":
        with open(os.path.join(os.path.dirname(__file__), "pids"), "a") as pids:
            print(os.getpid(), file=pids)

sys.addaudithook(note)
"""

    def __init__(self, folder):
        self.folder = folder
        folder.mkdir()
        (folder / "pids").touch()
        (folder / "sitecustomize.py").write_text(self.HOOK)

    def pids(self):
        return {int(pid) for pid in (self.folder / "pids").read_text().split()}
