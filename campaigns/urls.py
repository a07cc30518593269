from typing import Any, cast

from django.contrib.auth.views import LogoutView
from django.urls import URLResolver, include, path

from .games import GAMES
from .sockets import TableSocket
from .views import accounts, invites, sessions, site

CAMPAIGN = "c/<int:campaign_id>/"


def game_routes(app: str) -> list[URLResolver]:
    """Each game's own routes in an app, named like `geoza-roll`."""
    return [
        path(f"{CAMPAIGN}{key}/", include(game.module(app, "urls")), {"game": key})
        for key, game in GAMES.items()
    ]


urlpatterns = [
    path("healthz", site.health, name="health"),
    path("claim/<slug:token>/", accounts.claim, name="claim"),
    path("link/<slug:token>/", accounts.sign_in_link, name="sign-in-link"),
    path("join/<slug:token>/", invites.join, name="join"),
    path("sign-in/", accounts.sign_in, name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("account/", accounts.account, name="account"),
    path("account/device/", accounts.device_link, name="device-link"),
    path(f"{CAMPAIGN}invite/", invites.invite, name="invite"),
    path(f"{CAMPAIGN}invite/replace/", invites.replace_invite, name="replace-invite"),
    path(f"{CAMPAIGN}sessions/", sessions.sessions, name="sessions"),
    path(f"{CAMPAIGN}sessions/between/", sessions.session_log, name="between-sessions"),
    path(f"{CAMPAIGN}sessions/<int:number>/", sessions.session_log, name="session-log"),
]

socket_urlpatterns: list[Any] = [path(f"{CAMPAIGN}socket/", cast(Any, TableSocket.as_asgi()))]
