import pytest
from django.conf import settings
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from geoza_site.assets import collect_if_changed
from tests.support.geoza import GeozaTable
from tests.support.servers import celery_worker

hypothesis_settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
hypothesis_settings.load_profile("seeded")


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
