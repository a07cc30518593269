"""A socket, with a huge number in its address or a null character in its cookie.

It needs real commits, so it cannot share a file with the scenes, which hold a transaction open.
"""

from asgiref.sync import async_to_sync
from asgiref.testing import ApplicationCommunicator
from channels.routing import URLRouter

from campaigns.urls import socket_urlpatterns
from tests.geoza_site.test_access import SESSION
from tests.geoza_site.test_bad_input import HUGE


def test_a_socket_is_closed_for_either(transactional_db, table):
    @async_to_sync
    async def answer(path, cookie):
        scope = {"type": "websocket", "path": path, "headers": [], "cookies": {SESSION: cookie}}
        socket = ApplicationCommunicator(URLRouter(socket_urlpatterns), scope)
        await socket.send_input({"type": "websocket.connect"})
        first = await socket.receive_output(60)
        await socket.send_input({"type": "websocket.disconnect", "code": 1000})
        await socket.wait(60)
        return first["type"]

    cookie = table.ana.client.cookies[SESSION].value
    assert answer(f"/c/{HUGE}/socket/", cookie) == "websocket.close"
    assert answer(f"{table.url('table')}socket/", f"{cookie}\0") == "websocket.close"
