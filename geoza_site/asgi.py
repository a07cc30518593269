"""The site as uvicorn serves it: pages and sockets."""

import gc
import os
import sys
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

import django
from django.conf import settings
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from campaigns.outages import is_storage_failure

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "geoza_site.settings")
django.setup()

BODY_LIMIT_MB = 55
# Where a proxy can be: on this machine, or across a container's or another private network.
PROXY_NETWORKS = ["127.0.0.0/8", "::1", "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "fc00::/7"]

Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[dict[str, Any], Receive, Send], Awaitable[None]]


def _with_body_limit(inner: Application) -> Application:
    """Django spools a whole body to disk before any of its own limits apply."""
    limit = BODY_LIMIT_MB * 1024 * 1024

    async def limited(scope: dict[str, Any], receive: Receive, send: Send) -> None:
        received = 0

        async def counted() -> Message:
            # A chunked body declares no length.
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            return {"type": "http.disconnect"} if received > limit else message

        declared = int(dict(scope["headers"]).get(b"content-length", 0))
        if declared <= limit:
            try:
                await inner(scope, counted, send)
            except OSError as error:
                if not is_storage_failure(error):
                    raise
                await _refuse(send, 507, "The server's disk is full, so nothing was recorded.")
        if max(declared, received) > limit:
            await _refuse(
                send, 413, f"That is too large to send: the limit is {BODY_LIMIT_MB} MB. Nothing changed."
            )

    return limited


async def _refuse(send: Send, status: int, sentence: str) -> None:
    # The connection stays open while uvicorn discards the rest. Closed, a browser would show only a reset.
    text = sentence.encode()
    headers = [(b"content-type", b"text/plain; charset=utf-8"), (b"content-length", b"%d" % len(text))]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": text})


def _application() -> object:
    # These need Django to be set up.
    from channels.routing import ProtocolTypeRouter, URLRouter
    from channels.sessions import CookieMiddleware
    from django.core.asgi import get_asgi_application

    from campaigns.urls import socket_urlpatterns

    from .assets import collect_if_changed

    collect_if_changed()
    site: Any = ProtocolTypeRouter(
        {
            "http": _with_body_limit(get_asgi_application()),
            "websocket": CookieMiddleware(URLRouter(socket_urlpatterns)),
        }
    )
    return ProxyHeadersMiddleware(site, PROXY_NETWORKS) if settings.BEHIND_PROXY else site


application = _application()
# A full sweep walks every open socket, and stops all tables meanwhile: 250 ms at 1,800 sockets.
# Python's own thresholds would start one every few seconds there. These make it minutes.
gc.set_threshold(2000, 5, 150)
# A request gives up the interpreter at each query. By default it could wait 5 ms each time to get it back.
sys.setswitchinterval(0.0005)
