import gc

import pytest
from django.conf import settings
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from campaigns import jobs
from geoza_site.assets import collect_if_changed
from tests.support.geoza import GeozaTable
from tests.support.servers import Process, celery_worker

hypothesis_settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
hypothesis_settings.load_profile("seeded")

SLOW_FIXTURES = {"browser", "server", "services", "worker"}


# First, as `-m` selects in this hook too.
@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if SLOW_FIXTURES.intersection(item.fixturenames):
            item.add_marker("slow")


def pytest_collection_finish():
    # The collector would look through every module and test again and again.
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    """Keeps `make check` quick. Unlike a fixture, this covers the fixtures of a whole module too."""

    def refuse(*_, **__):
        pytest.fail("This test starts a server or a worker. Give it @pytest.mark.slow.")

    with pytest.MonkeyPatch.context() as patch:
        if not item.get_closest_marker("slow"):
            patch.setattr(Process, "start", refuse)
            patch.setattr(jobs, "run", refuse)
        return (yield)


@pytest.fixture(autouse=True)
def _quick_passwords(request, settings):
    # A real server that shares the database would not know this hasher.
    if not request.node.get_closest_marker("slow"):
        settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


@pytest.fixture(autouse=True)
def _strict_pictures(monkeypatch):
    # Importing WeasyPrint turns this on for good. Some tests do import it, but a web process never does.
    monkeypatch.setattr("PIL.ImageFile.LOAD_TRUNCATED_IMAGES", False)


@pytest.fixture(scope="session", autouse=True)
def _static_files():
    collect_if_changed()


@pytest.fixture(scope="session")
def worker(tmp_path_factory):
    """With Redis, jobs need a Celery worker. Without, the site starts a subprocess of its own."""
    if not settings.REDIS_URL:
        yield
        return
    with celery_worker({}, tmp_path_factory.mktemp("worker") / "log"):
        yield


@pytest.fixture
def table(db):
    return GeozaTable()
