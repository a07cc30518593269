"""The pinned requirements. `make requirements` mends a failure here."""

import tomllib
from importlib.metadata import requires

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.geoza_site.running import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
RUNTIME, DEV = PROJECT["dependencies"], PROJECT["optional-dependencies"]["dev"]


def listed(file):
    lines = (line.partition("#")[0].strip() for line in (ROOT / file).read_text().splitlines())
    return [Requirement(line) for line in lines if line]


def needed_by(requirements):
    """These and all that they need on this machine."""
    found, waiting = set(), [Requirement(line) for line in requirements]
    while waiting:
        if (requirement := waiting.pop()) not in found:
            found.add(requirement)
            for needed in map(Requirement, requires(requirement.name) or []):
                extras = requirement.extras or {""}
                if not needed.marker or any(needed.marker.evaluate({"extra": extra}) for extra in extras):
                    waiting.append(needed)
    return found


@pytest.mark.parametrize("file", ["requirements.txt", "requirements-dev.txt"])
def test_every_line_is_an_exact_pin_with_no_host_or_path(file):
    assert {tuple(part.operator for part in line.specifier) for line in listed(file)} == {("==",)}
    assert "/" not in (ROOT / file).read_text()


@pytest.mark.parametrize(
    ("file", "declared"), [("requirements.txt", RUNTIME), ("requirements-dev.txt", RUNTIME + DEV)]
)
def test_the_pins_are_just_what_pyproject_needs(file, declared):
    pins = {
        canonicalize_name(line.name): next(iter(line.specifier)).version
        for line in listed(file)
        if not line.marker or line.marker.evaluate()
    }
    needed = needed_by(declared)
    assert set(pins) == {canonicalize_name(requirement.name) for requirement in needed}
    assert [need for need in needed if pins[canonicalize_name(need.name)] not in need.specifier] == []


def test_the_tests_run_on_the_versions_that_users_get():
    assert set(listed("requirements.txt")) <= set(listed("requirements-dev.txt"))
