import shutil
import tempfile
from pathlib import Path

import pytest
from django.conf import settings

from tests.faults.services import Postgres, Redis, postgres_bin


@pytest.fixture(scope="package")
def services(tmp_path_factory):
    if not settings.REDIS_URL:
        pytest.skip("Faults of the server set-up run with it: .ci/with-services make test")
    if not (postgres_bin() and shutil.which("redis-server")):
        pytest.skip("Needs the PostgreSQL and Redis server programs, to start and crash its own.")
    # Not under pytest's folder, which only its owner can enter.
    with (
        tempfile.TemporaryDirectory(prefix="geoza-postgres-") as folder,
        Postgres(Path(folder)) as postgres,
        Redis(tmp_path_factory.mktemp("redis")) as redis,
    ):
        yield postgres, redis
