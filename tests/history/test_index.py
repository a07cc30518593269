"""No page reads a long log, and a stored copy of the index is believed only while it is true."""

import pytest
from django.core.cache import caches
from django.db import transaction

from campaigns import deleting_campaigns, disk_cache
from geoza_site import upkeep
from history import bits, index, volumes
from history.terms import Facet
from tests.history.reading import found, note
from tests.support.people import Person, text_of
from tests.transfer.files import downloaded, import_campaign
from tests.transfer.test_released_files import released
from toolkit import jobs
from toolkit.text import digest_of
from transfer.files.formats import CAMPAIGN


@pytest.fixture(autouse=True)
def waiting(monkeypatch):
    """Makes a log of a dozen entries a long one. The worker's tasks wait in the list until they are run."""
    tasks = []
    monkeypatch.setattr(index, "STORE_EVERY", 2)
    monkeypatch.setattr(index, "MOST_FOR_A_PAGE", 4)
    monkeypatch.setattr(index, "_calls_for_a_worker", index.Throttle(1, per_second=1e-9))
    monkeypatch.setattr(jobs, "start_long", lambda task, *args: tasks.append(lambda: apart(task, *args)))
    caches["disk"].clear()
    restart()
    return tasks


def restart():
    index._shelved.cache_clear()


def apart(task, *args):
    """A worker shares nothing with the web process but the disk."""
    restart()
    task(*args)
    restart()


@pytest.fixture
def clue(table):
    table.open_session()
    first, *_ = (note(table, f"A clue {word}") for word in ("first", *["more"] * 12))
    return first


def forbid_reading(monkeypatch):
    monkeypatch.setattr(volumes, "lines_on_cards", None)


@pytest.mark.parametrize("place", [("log",), ("dice",), ("edit-recap", 1)], ids=lambda place: place[0])
def test_a_page_leaves_a_long_log_to_one_worker(table, clue, waiting, monkeypatch, place):
    path = table.url(*place)
    for _ in range(2):
        response = table.guide.get(path)
        assert (response.status_code, "appear here by itself" in text_of(response)) == (202, True)
    assert index._shelved(table.campaign.pk).index.through == 2
    (task,) = waiting
    task()
    forbid_reading(monkeypatch)
    assert table.guide.get(path).status_code == 200
    assert found(table, table.ben, q="first") == [clue]


@pytest.mark.parametrize("kept", [0, 2, 10, -1])
def test_a_copy_that_was_cut_short_is_made_again(table, clue, waiting, settings, kept):
    apart(index.store_indexes, table.campaign.pk)
    files = list((settings.DATA_DIR / "cache").iterdir())
    for file in files:
        file.write_bytes(file.read_bytes()[:kept])
    assert (len(files), table.ben.get(table.url("log")).status_code) == (2, 202)
    table.end_session()
    waiting[0]()
    assert found(table, table.ben, q="first") == [clue]


def test_a_download_says_to_try_again_before_it_sends_anything(table, clue):
    response = table.ben.get(table.url("log-csv"), q="clue")
    assert (response.status_code, "Try again in a few seconds" in text_of(response)) == (409, True)


def test_asking_again_gets_there_with_no_worker(table, clue):
    statuses = [table.ben.get(table.url("log")).status_code for _ in range(table.campaign.revision)]
    assert (statuses[0], statuses[-1]) == (202, 200)
    assert found(table, table.ben, q="first") == [clue]


@pytest.mark.parametrize(
    "occasion", [lambda table: table.end_session(), lambda _: upkeep.keep_logs_indexed()]
)
def test_ending_a_session_and_starting_the_site_store_a_copy_once(
    table, clue, waiting, monkeypatch, django_capture_on_commit_callbacks, occasion
):
    with django_capture_on_commit_callbacks(execute=True):
        occasion(table)
    waiting.pop()()
    with django_capture_on_commit_callbacks(execute=True):
        index.keep_up(table.campaign)
    forbid_reading(monkeypatch)
    assert (found(table, table.ben, q="first"), waiting) == ([clue], [])


def test_an_import_leaves_its_index_ready(table, clue, waiting):
    campaign = import_campaign(table.outsider, downloaded(table.guide, table.url("export-campaign")))
    restart()
    assert "13 found" in table.outsider.read(campaign.url("log"), q="clue")
    assert waiting == []


def test_a_copy_of_another_format_is_made_again(table, clue, monkeypatch):
    apart(index.store_indexes, table.campaign.pk)
    monkeypatch.setattr(index, "FORMAT", index.FORMAT + 1)
    assert table.ben.get(table.url("log")).status_code == 202


def test_an_erased_campaign_leaves_no_words_on_disk(table, clue):
    campaign = table.campaign
    index.store_indexes(campaign.pk)
    assert disk_cache.load(campaign, index.FORMAT)["through"] == campaign.revision
    deleting_campaigns.erase(campaign)
    assert disk_cache.load(campaign, index.FORMAT) is None


def test_an_index_of_a_log_that_was_replaced_is_not_believed(table, monkeypatch):
    monkeypatch.setattr(index, "MOST_FOR_A_PAGE", 100)
    with transaction.atomic():
        lost = note(table, "Lost words")
        index.store_indexes(table.campaign.pk)
        assert found(table, table.ben, q="lost") == [lost]
        transaction.set_rollback(True)
    assert note(table, "Restored words") == lost
    for _ in ("in memory", "on disk"):
        assert (found(table, table.ben, q="lost"), found(table, table.ben, q="restored")) == ([], [lost])
        restart()


def test_the_format_is_raised_whenever_the_terms_of_a_log_change(db):
    """If this fails, raise `index.FORMAT`, or sites would keep their old copies. Then put both here."""
    guide, terms = Person("Marta"), []
    # Ids differ from one database to the next.
    has_ids = (Facet.AUDIENCE, Facet.SESSION, Facet.PERSONA, Facet.ROLLER)
    for path in released(CAMPAIGN, 1):
        with index.index_of(import_campaign(guide, path.read_bytes())) as made:
            terms += [sorted(made.roots.items()), volumes.VOLUME, list(vars(made))]
            terms += sorted(
                (facet, "" if facet in has_ids else repr(value), list(bits.ascending(entries)))
                for facet, values in made.volumes[0].items()
                for value, entries in values.items()
            )
    assert (index.FORMAT, digest_of(repr(terms))[:12]) == (3, "bd02b48a8394")
