"""A socket lasts no longer than the sign-in that opened it. No test here sends a heartbeat to hurry it."""

import re
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from asgiref.testing import ApplicationCommunicator
from channels.routing import URLRouter
from django.contrib.sessions.models import Session

from campaigns import sockets
from campaigns.urls import socket_urlpatterns
from tests.geoza_site.evening import PASSWORD, Device, Evening
from tests.geoza_site.running import run, serve
from tests.geoza_site.sockets import next_card, until_closed
from tests.support.geoza import GeozaTable
from tests.support.servers import BIN

NEW_PASSWORD = "nine lamps at the ford"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serve(tmp_path_factory.mktemp("site")) as running:
        running.evening = Evening(running)
        yield running
    assert "Traceback" not in running.output, running.output


@pytest.fixture
def listen(server):
    with ExitStack() as stack:

        def listen(device):
            socket = stack.enter_context(device.socket(server.evening.table))
            socket.recv(60)
            return socket

        yield listen


def link_of(device):
    return re.search(r"/link/[\w-]+/", device.post("/account/device/").text)[0]


def another_device_of(device):
    another = Device(device.url)
    another.submit(link_of(device))
    return another


def test_signing_out_closes_every_tab_of_that_device_and_no_other(server, listen):
    evening = server.evening
    phone = another_device_of(evening.player)
    tabs, others = [listen(phone), listen(phone)], [listen(evening.player), listen(evening.guide)]
    phone.post("/sign-out/")
    assert [until_closed(tab) for tab in tabs] == [[], []]
    number = evening.roll()
    assert [next_card(socket) for socket in others] == [number, number]


def test_signing_in_as_someone_else_closes_them_too(server, listen):
    shared = another_device_of(server.evening.guide)
    socket = listen(shared)
    shared.submit(link_of(server.evening.player))
    until_closed(socket)


def test_changing_a_password_closes_other_devices_and_cancels_their_links(server, listen):
    evening = server.evening
    lost = another_device_of(evening.player)
    socket, guide, link = listen(lost), listen(evening.guide), link_of(lost)
    new = dict.fromkeys(("new_password1", "new_password2"), NEW_PASSWORD)
    evening.player.submit("/account/", old_password=PASSWORD, **new)

    assert until_closed(socket) == []
    assert lost.post(link).status_code == 410
    own = listen(evening.player)
    assert evening.roll() == next_card(own) == next_card(guide)


def test_the_owner_recovers_from_the_command_line(server, listen):
    def recover(*name, status=0):
        return run(
            BIN / "geoza", "recover", *name, cwd=server.log.parent, env=server.environment, status=status
        )

    socket, printed = listen(server.evening.guide), recover()
    assert f"new password for Marta:\n  {server.url}/recover/" in printed
    server.evening.guide = found = Device(server.url)
    assert "Sign out Marta" in found.submit(urlsplit(printed.split()[-1]).path, password=NEW_PASSWORD).text
    until_closed(socket)
    assert "new password for Ana:" in recover("ANA")
    assert recover("Zed", status=1) == "geoza: nobody is named Zed.\n"


def test_a_socket_that_missed_the_news_closes_before_its_next_update(transactional_db, monkeypatch):
    table = GeozaTable()
    cookies = {name: morsel.value for name, morsel in table.ana.client.cookies.items()}
    scope = {"type": "websocket", "path": f"{table.url('table')}socket/", "headers": [], "cookies": cookies}

    @async_to_sync
    async def listen():
        socket = ApplicationCommunicator(URLRouter(socket_urlpatterns), scope)
        await socket.send_input({"type": "websocket.connect"})
        heard = [await socket.receive_output(60) for _ in range(2)]
        await Session.objects.filter(pk=cookies["geoza_session"]).adelete()
        monkeypatch.setattr(sockets, "TRUST_SECONDS", 0)
        await sync_to_async(table.guide.do)(table.url("table-note"), text="The Duke is the thief")
        heard.append(await socket.receive_output(60))
        await socket.send_input({"type": "websocket.disconnect", "code": 1000})
        await socket.wait(60)
        return [message["type"] for message in heard]

    assert listen() == ["websocket.accept", "websocket.send", "websocket.close"]
