"""The site as uvicorn serves it: pages and sockets."""

import os
from typing import Any

import django
from django.conf import settings
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "geoza_site.settings")
django.setup()

# Where a proxy can be: on this machine, or across a container's or another private network.
PROXY_NETWORKS = ["127.0.0.0/8", "::1", "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "fc00::/7"]


def _application() -> object:
    # These need Django to be set up.
    from channels.routing import ProtocolTypeRouter, URLRouter
    from channels.sessions import CookieMiddleware
    from django.core.asgi import get_asgi_application

    from campaigns.urls import socket_urlpatterns

    from .body_limit import with_body_limit
    from .static_files import collect_if_changed
    from .temporary_files import use_own_folder

    use_own_folder()
    collect_if_changed()
    site: Any = ProtocolTypeRouter(
        {
            "http": with_body_limit(get_asgi_application()),
            "websocket": CookieMiddleware(URLRouter(socket_urlpatterns)),
        }
    )
    return ProxyHeadersMiddleware(site, PROXY_NETWORKS) if settings.BEHIND_PROXY else site


application = _application()
