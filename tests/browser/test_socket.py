"""The socket, walked as everyone who might open it."""

from contextlib import ExitStack

import pytest
from django.conf import settings
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.support.geoza import ROLL_A, GeozaTable
from tests.support.remote import Remote
from tests.support.scene import add_bystanders


@pytest.fixture
def table(transactional_db):
    table = GeozaTable()
    add_bystanders(table)
    return table


def open_socket(server, table, person, origin=None):
    name = settings.SESSION_COOKIE_NAME
    headers = {"Cookie": f"{name}={person.client.cookies[name].value}"} if person else {}
    address = f"ws://127.0.0.1:{server.port}{table.url('table')}socket/"
    return connect(address, origin=origin or server.url, additional_headers=headers, proxy=None)


def heard_until(socket, words):
    heard = socket.recv(15)
    while words not in heard:
        heard += socket.recv(15)
    return heard


def test_only_the_seated_can_open_it_and_only_from_our_pages(server, table):
    strangers = [
        (None, None),
        (table.outsider, None),
        (table.removed, None),
        (table.ana, "http://elsewhere.test"),
    ]
    for person, origin in strangers:
        with pytest.raises(InvalidStatus, match="403"), open_socket(server, table, person, origin):
            pass


def test_each_seat_hears_only_what_it_may_see(server, table):
    path = table.ilse.url("geoza-roll")
    with ExitStack() as stack, Remote(server, table.ana) as ana:
        people = ("guide", "ana", "ben", "spectator")
        sockets = {
            who: stack.enter_context(open_socket(server, table, getattr(table, who))) for who in people
        }
        for socket in sockets.values():
            heard_until(socket, "data-revision")
        ana.do(path, test="Aura", secrecy="private")
        ana.do(path, test="Intellect", secrecy="blind", faces="7 7")
        ana.do(path, **ROLL_A)
        heard = {who: heard_until(socket, "Dodge") for who, socket in sockets.items()}
    assert {
        who: ("Aura" in text, "Die <b>7</b>" in text.split("Intellect")[-1]) for who, text in heard.items()
    } == {
        "guide": (True, True),
        "ana": (True, False),
        "ben": (False, False),
        "spectator": (False, False),
    }


def test_a_removed_players_feed_stops_at_once(server, table):
    with open_socket(server, table, table.ben) as socket, Remote(server, table.guide) as guide:
        heard_until(socket, "data-revision")
        guide.do(table.url("remove-seat", table.ben.seat.pk))
        guide.do(table.url("table-note"), text="Now that he has gone")
        with pytest.raises(ConnectionClosed):
            heard_until(socket, "Now that he has gone")
