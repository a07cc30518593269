"""What the Makefile does before it runs anything. Stand-ins take the place of Python and apt."""

import shutil

import pytest

from tests.geoza_site.running import ROOT, run


class Machine:
    def __init__(self, folder):
        self.folder = folder
        shutil.copytree(ROOT / "scripts", folder / "scripts")
        for name in ("Makefile", "pyproject.toml", "requirements.txt"):
            shutil.copy(ROOT / name, folder)
        (folder / "calls").touch()

    def stand_in(self, path, script=""):
        program = self.folder / path
        program.parent.mkdir(parents=True, exist_ok=True)
        program.write_text(f'#!/bin/sh\necho "{program.name} $*" >>calls\n{script}\n')
        program.chmod(0o755)
        return program

    def make(self, *arguments, status=0):
        environment = {"PATH": f"{self.folder}/bin:/usr/bin:/bin", "MAKEFLAGS": "", "HOST": "from-the-shell"}
        return run("make", *arguments, cwd=self.folder, env=environment, status=status)

    def calls(self, containing):
        return [line for line in (self.folder / "calls").read_text().splitlines() if containing in line]


@pytest.fixture
def bare(tmp_path):
    return Machine(tmp_path)


@pytest.fixture
def machine(bare):
    """It has a .venv, and apt as root, but apt cannot get Pango."""
    bare.stand_in(".venv/bin/python", 'test "$2" != "import weasyprint"')
    bare.stand_in(".venv/bin/pip")
    bare.stand_in(".venv/bin/geoza")
    bare.stand_in("bin/id", "echo 0")
    bare.stand_in("bin/apt-get", "exit 100")
    return bare


def test_an_old_python_is_named(bare):
    python = bare.stand_in("old", 'test "$1" = --version && echo Python 3.9.2')
    assert "3.11 or later (found: Python 3.9.2)" in bare.make("run", f"PYTHON={python}", status=2)


def test_a_python_without_venv_gets_the_line_that_installs_it(bare):
    python = bare.stand_in("slim", 'test "$2" != "import ensurepip, venv"')
    assert "apt-get install python3-venv" in bare.make("run", f"PYTHON={python}", status=2)


def test_requirements_are_installed_again_only_when_they_change(machine):
    machine.make("demo")
    (machine.folder / "requirements.txt").touch()
    machine.make("demo")
    assert len(machine.calls("--requirement requirements.txt")) == 1
    (machine.folder / "requirements.txt").write_text("django==5.2.1")
    machine.make("demo")
    assert len(machine.calls("--requirement requirements.txt")) == 2


def test_run_goes_on_without_pango_and_tries_to_install_it_once(machine):
    for arguments in ([], ["HOST=127.0.0.1", "PORT=8001"]):
        assert "To install it: sudo apt-get install libpango" in machine.make("run", *arguments)
    assert len(machine.calls("apt-get install")) == 1
    assert machine.calls("geoza") == ["geoza serve", "geoza serve --host 127.0.0.1 --port 8001"]
    assert machine.calls("requirements-dev") == []
