import gc

import pytest
from django.conf import settings
from django.utils import timezone
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from campaigns.models import Note, NotePicture
from geoza_site.static_files import collect_if_changed
from journal.directory import restamp
from tests.support.copying import built_once
from tests.support.geoza import ROLL_A, GeozaTable
from tests.support.gieden import GiedenTable
from tests.support.servers import Process, celery_worker
from tests.transfer.files import downloaded, jpeg, upload
from toolkit import jobs
from toolkit.text import digest_of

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


def short_evening():
    """A short evening with a spend, an award, a call, secrets of each kind and pictures."""
    table = GeozaTable()
    table.open_session()
    roll = table.roll(table.ana, table.ilse, **ROLL_A)
    table.ana.do(table.spend_path(roll), points=1, already_spent=0)
    table.award(table.ilse, "xp", 3)
    table.roll(table.ben, table.bran, secrecy="blind", **ROLL_A)
    table.ana.do(table.url("table-note"), text="I pocket the ring", secrecy="private")
    table.ana.do(table.ilse.url("change-portrait"), portrait=upload(jpeg()))
    note = {"field": "private_notes", "text": "Owes the Duke", "opened_digest": digest_of("")}
    table.ana.do(table.ilse.url("notes"), **note)
    for person, readers in ((table.guide, "private"), (table.ana, "private"), (table.ana, "guides")):
        note = Note.objects.create(
            campaign=table.campaign,
            author=person.seat,
            readers=readers,
            title=f"{person.user}'s {readers} page",
            picture_digest=digest_of(jpeg())[:16],
            edited_at=timezone.now(),
        )
        NotePicture.objects.create(note=note, jpeg=jpeg())
    restamp(table.campaign)
    return table


@pytest.fixture
def played(db):
    return built_once(short_evening)


@pytest.fixture
def campaign_file(played):
    return downloaded(played.guide, played.url("export-campaign"))


@pytest.fixture
def gieden_table(db):
    return GiedenTable()
