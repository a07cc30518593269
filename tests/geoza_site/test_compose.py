"""The commands in docker-compose.yml, run with no container, on local PostgreSQL and Redis."""

import os
import shlex
import sys
from contextlib import ExitStack
from urllib.parse import urlsplit
from uuid import uuid4

import psycopg
import pytest
import yaml

from tests.geoza_site.evening import Evening
from tests.geoza_site.running import ROOT, ImportSpy, embedded, run
from tests.geoza_site.workers import children_of, sockets_on_two_workers
from tests.support.parallel import own_redis
from tests.support.servers import BIN, Process, answers, free_port

SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]


@pytest.fixture
def services():
    """A database of our own, and a Redis database that the suite's other worker does not read."""
    if not (os.environ.get("DATABASE_URL", "").startswith("postgres") and os.environ.get("REDIS_URL")):
        pytest.skip("Needs PostgreSQL at DATABASE_URL and Redis at REDIS_URL; .ci/with-services starts both.")
    name = f"geoza_compose_{uuid4().hex}"
    with psycopg.connect(os.environ["DATABASE_URL"], autocommit=True) as postgres:
        postgres.execute(f"create database {name}")
        yield {
            "DATABASE_URL": urlsplit(os.environ["DATABASE_URL"])._replace(path=name).geturl(),
            "REDIS_URL": own_redis(spare=True),
        }
        postgres.execute(f"drop database {name} with (force)")


def command_of(service):
    program, *arguments = shlex.split(SERVICES[service]["command"])
    return [BIN / program, *arguments]


def health_check_of(service, port):
    _, program, *arguments = SERVICES[service]["healthcheck"]["test"]
    return [BIN / program, *(argument.replace(":8000", f":{port}") for argument in arguments)]


def test_the_site_waits_for_one_migration_and_is_published_only_to_this_machine():
    for service in ("web", "worker"):
        assert SERVICES[service]["depends_on"]["migrate"] == {"condition": "service_completed_successfully"}
    assert SERVICES["migrate"]["restart"] == "no"
    assert [name for name, service in SERVICES.items() if "healthcheck" not in service] == ["migrate"]
    published = [port for service in SERVICES.values() for port in service.get("ports", ())]
    assert published == ["${GEOZA_PORT:-127.0.0.1:8000}:8000"]


@pytest.mark.slow
def test_the_web_and_worker_commands_run_an_evening(services, tmp_path):
    port, spy = free_port(), ImportSpy(tmp_path / "spy")
    url = f"http://127.0.0.1:{port}"
    settings = services | {"GEOZA_URL": url, "GEOZA_DISCORD_URL": ""}
    for service in ("migrate", "web", "worker"):
        assert set(SERVICES[service]["environment"]) == {*settings, "PGPASSWORD"}
    environment = embedded(tmp_path, PYTHONPATH=str(spy.folder), **settings)
    web = Process([*command_of("web"), "--host", "127.0.0.1", "--port", port], environment, tmp_path / "web")
    web.url = url
    worker = Process(command_of("worker"), environment, tmp_path / "worker")

    assert "up to date" in run(*command_of("migrate"), cwd=tmp_path, env=environment)
    run(sys.executable, ROOT / "manage.py", "migrate", "--check", cwd=tmp_path, env=environment)
    with web, worker, ExitStack() as stack:
        web.wait_until(lambda: answers(url))
        evening = Evening(web)

        # Whichever worker takes the roll, one of these sockets is on another.
        first, second = sockets_on_two_workers(web, evening, stack)
        card = f'id="card-{evening.roll()}"'
        assert card in first.recv(60)
        assert card in second.recv(60)

        evening.play_a_session()
        assert "css" in evening.fetch_static_files()
        assert "Dodge" in evening.pdf_text()
        [renderer] = spy.pids()
        assert renderer in [child.pid for child in children_of(worker)]

        for service in ("web", "worker"):
            run(*health_check_of(service, port), cwd=tmp_path, env=environment)
    assert "Traceback" not in web.output + worker.output
    run(*health_check_of("web", port), cwd=tmp_path, env=environment, status=1)
    run(*health_check_of("worker", port), cwd=tmp_path, env=environment, status=os.EX_UNAVAILABLE)
