import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "geoza_site.settings")
django.setup()


def _application() -> object:
    # These need Django to be set up.
    from channels.routing import ProtocolTypeRouter, URLRouter
    from channels.sessions import CookieMiddleware
    from django.core.asgi import get_asgi_application

    from campaigns.urls import socket_urlpatterns

    from .assets import collect_if_changed

    collect_if_changed()
    return ProtocolTypeRouter(
        {"http": get_asgi_application(), "websocket": CookieMiddleware(URLRouter(socket_urlpatterns))}
    )


application = _application()
