"""The player is told that nothing was recorded only when that is certain. The moments are staged."""

import pytest
from asgiref.sync import async_to_sync
from django.db import OperationalError
from django.db.backends.base.base import BaseDatabaseWrapper
from django.test import AsyncClient

from campaigns import feed
from campaigns.acts import fresh_key
from campaigns.models import User
from personas.models import Persona
from tests.support.geoza import ROLL_A, GeozaTable
from tests.support.people import Person, text_of


@pytest.fixture
def table(transactional_db):
    """Commits must be real ones here."""
    return GeozaTable()


def fail(*_, **__):
    raise OperationalError("server closed the connection unexpectedly")


def after_committing(patch):
    commit = BaseDatabaseWrapper.commit
    patch.setattr(BaseDatabaseWrapper, "commit", lambda connection: fail(commit(connection)))


def while_committing(patch):
    patch.setattr(BaseDatabaseWrapper, "commit", fail)


def while_drawing_the_card(patch):
    patch.setattr(feed, "publish", fail)


def before_writing(patch):
    patch.setattr(Persona, "from_db", fail)


@pytest.mark.parametrize(
    ("fault", "stored", "sentence"),
    [
        (before_writing, 0, "Nothing was recorded"),
        (while_committing, 0, "may have been recorded"),
        (after_committing, 1, "may have been recorded"),
        (while_drawing_the_card, 1, "may have been recorded"),
    ],
)
def test_the_answer_promises_no_more_than_is_known(table, fault, stored, sentence):
    path, key, rolls = table.ilse.url("geoza-roll"), fresh_key(), table.campaign.entries.filter(kind="test")
    table.ana.client.raise_request_exception = False
    with pytest.MonkeyPatch.context() as patch:
        fault(patch)
        answer = table.ana.post(path, key=key, **ROLL_A)
    assert (answer.status_code, rolls.count()) == (503, stored)
    assert sentence in text_of(answer)
    assert ("Geoza-Recorded" in answer) == (fault is before_writing)

    table.ana.do(path, key=key, **ROLL_A)
    assert rolls.count() == 1


def test_the_commit_is_seen_under_asgi_too_where_threads_change(table, monkeypatch):
    path, client = table.ilse.url("geoza-roll"), AsyncClient(raise_request_exception=False)
    client.cookies = table.ana.client.cookies
    while_drawing_the_card(monkeypatch)
    answer = async_to_sync(client.post)(path, {"key": fresh_key(), **ROLL_A})
    assert "may have been recorded" in text_of(answer)


def test_a_write_outside_any_act_counts_too(table, monkeypatch):
    stranger = Person("Zed").client
    stranger.logout()
    stranger.raise_request_exception = False
    monkeypatch.setattr("campaigns.views.invites.sign_in_as", fail)
    invite = table.campaign.invites.get().token
    answer = stranger.post(f"/join/{invite}/", {"name": "Cleo", "password": "salt road lanterns"})
    assert User.objects.filter(name="Cleo").exists()
    assert "may have been recorded" in text_of(answer)


def test_a_bug_is_not_taken_for_an_outage(table, monkeypatch):
    path = table.ilse.url("geoza-roll")
    table.ana.client.raise_request_exception = False
    monkeypatch.setattr(feed, "publish", lambda *_: 1 / 0)
    answer = table.ana.post(path, **ROLL_A)
    assert (answer.status_code, text_of(answer)) == (500, "The server could not finish that. Try again.")
