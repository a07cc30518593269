"""Processes that share a new data folder, all let go at one moment."""

import sys
from contextlib import ExitStack

import pytest

from tests.geoza_site.running import ROOT, embedded, eventually
from tests.support.servers import Process

pytestmark = pytest.mark.slow

WAIT = """
import os, time
print("ready", flush=True)
while not os.path.exists("go"):
    time.sleep(0.001)
"""

KEY = f"""
import os, pathlib, time
from geoza_site.secret_key import secret_key
os.fsync = lambda _: time.sleep(0.2)  # A slow disk leaves room for a race.
{WAIT}
print(secret_key(pathlib.Path()))
"""

STATIC = f"""
import django
django.setup()
from django.contrib.staticfiles.storage import staticfiles_storage as storage
from geoza_site import static_files
collect = static_files.call_command
static_files.call_command = lambda *args, **options: (print("collected"), collect(*args, **options))
{WAIT}
static_files.collect_if_changed()
print(len(storage.hashed_files) > 0 and all(map(storage.exists, storage.hashed_files.values())))
"""


def together(script, folder):
    """The lines that three processes print."""
    environment = embedded(folder, PYTHONPATH=str(ROOT), DJANGO_SETTINGS_MODULE="geoza_site.settings")
    with ExitStack() as stack:
        processes = [
            stack.enter_context(
                Process([sys.executable, "-c", script], environment, folder / f"log-{number}")
            )
            for number in range(3)
        ]
        eventually(lambda: all(process.output for process in processes))
        (folder / "go").touch()
        for process in processes:
            assert process.running.wait(120) == 0, process.output
    return [line for process in processes for line in process.output.splitlines()[1:]]


def test_they_agree_on_one_secret_key(tmp_path):
    assert together(KEY, tmp_path) == [(tmp_path / "secret-key").read_text()] * 3


def test_one_collects_the_static_files_and_each_finds_them_whole(tmp_path):
    assert sorted(together(STATIC, tmp_path)) == ["True", "True", "True", "collected"]
