from typing import Any, cast

from django.contrib.auth.views import LogoutView
from django.urls import URLResolver, include, path

from .games import GAMES
from .sockets import TableSocket
from .views import accounts, invites, seats, sessions, site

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
    path(f"{CAMPAIGN}seats/", seats.seats, name="seats"),
    path(f"{CAMPAIGN}seats/<int:seat_id>/role/", seats.set_role, name="set-role"),
    path(f"{CAMPAIGN}seats/<int:seat_id>/hand-over/", seats.hand_over, name="hand-campaign-over"),
    path(f"{CAMPAIGN}seats/<int:seat_id>/remove/", seats.remove, name="remove-seat"),
    path(f"{CAMPAIGN}leave/", seats.leave, name="leave"),
    path(f"{CAMPAIGN}archive/", seats.archive, name="archive"),
    path(f"{CAMPAIGN}name/", seats.rename, name="rename-campaign"),
    path(f"{CAMPAIGN}sessions/", sessions.sessions, name="sessions"),
    path(f"{CAMPAIGN}sessions/between/", sessions.session_log, name="between-sessions"),
    path(f"{CAMPAIGN}sessions/<int:number>/", sessions.session_log, name="session-log"),
]

socket_urlpatterns: list[Any] = [path(f"{CAMPAIGN}socket/", cast(Any, TableSocket.as_asgi()))]
