from typing import Any, cast

from django.urls import URLResolver, include, path

from geoza_site import error_pages
from journal import views

from .games import GAMES
from .sockets import TableSocket
from .views import accounts, discord, invites, lost_answers, owner, recovery, scheduling, seats

CAMPAIGN = "c/<int:campaign_id>/"
NOTE = f"{CAMPAIGN}journal/<int:note_id>/"


def game_routes() -> list[URLResolver]:
    """Each game's own routes in an app, named like `geoza-roll`."""
    return [
        path(f"{CAMPAIGN}{key}/", include(game.module("urls")), {"game": key}) for key, game in GAMES.items()
    ]


urlpatterns = [
    path("healthz", error_pages.health, name="health"),
    path("claim/<slug:token>/", accounts.claim, name="claim"),
    path("link/<slug:token>/", accounts.sign_in_link, name="sign-in-link"),
    path("recover/<slug:token>/", recovery.recover, name="recover"),
    path("join/<slug:token>/", invites.join, name="join"),
    path("sign-in/", accounts.sign_in, name="sign-in"),
    path("sign-out/", accounts.sign_out, name="sign-out"),
    path("account/", accounts.account, name="account"),
    path("account/device/", accounts.device_link, name="device-link"),
    path("tries/<slug:key>/", lost_answers.arrival, name="arrival"),
    path("people/", recovery.people, name="people"),
    path("people/<int:user_id>/recovery/", recovery.recovery_link, name="recovery-link"),
    path("people/<int:user_id>/founding/", owner.allow_founding, name="allow-founding"),
    path("people/<int:user_id>/end/", owner.end_account, name="end-account"),
    path("site/accounts/", owner.accounts, name="site-accounts"),
    path("site/campaigns/", owner.campaigns, name="site-campaigns"),
    path(f"{CAMPAIGN}invite/", invites.invite, name="invite"),
    path(f"{CAMPAIGN}invite/replace/", invites.replace_invite, name="replace-invite"),
    path(f"{CAMPAIGN}seats/", seats.seats, name="seats"),
    path(f"{CAMPAIGN}seats/<int:seat_id>/role/", seats.set_role, name="set-role"),
    path(f"{CAMPAIGN}seats/<int:seat_id>/hand-over/", seats.hand_over, name="hand-campaign-over"),
    path(f"{CAMPAIGN}seats/<int:seat_id>/remove/", seats.remove, name="remove-seat"),
    path(f"{CAMPAIGN}leave/", seats.leave, name="leave"),
    path(f"{CAMPAIGN}archive/", seats.archive, name="archive"),
    path(f"{CAMPAIGN}name/", seats.rename, name="rename-campaign"),
    path(f"{CAMPAIGN}sessions/next/", scheduling.plan, name="plan-session"),
    path(f"{CAMPAIGN}sessions/next.ics", scheduling.calendar, name="calendar"),
    path(f"{CAMPAIGN}sessions/next/call-off/", scheduling.call_off, name="call-off"),
    path(f"{CAMPAIGN}sessions/next/reply/", scheduling.reply, name="reply"),
    path(f"{CAMPAIGN}sessions/<int:number>/edit/", scheduling.edit_session, name="edit-session"),
    path(f"{CAMPAIGN}journal/", views.index, name="journal"),
    path(f"{CAMPAIGN}journal/new/", views.new, name="new-note"),
    path(f"{CAMPAIGN}journal/preview/", views.preview, name="preview"),
    path(NOTE, views.note, name="journal-note"),
    path(f"{NOTE}edit/", views.edit, name="edit-note"),
    path(f"{NOTE}reveal/", views.reveal, name="reveal-note"),
    path(f"{NOTE}delete/", views.delete, name="delete-note"),
    path(f"{NOTE}<slug:digest>.jpg", views.picture, name="note-picture"),
    path(f"{CAMPAIGN}discord/", discord.discord, name="discord"),
    path(f"{CAMPAIGN}discord/try/", discord.try_again, name="try-discord"),
    path(f"{CAMPAIGN}discord/disconnect/", discord.disconnect, name="disconnect-discord"),
]

socket_urlpatterns: list[Any] = [path(f"{CAMPAIGN}socket/", cast(Any, TableSocket.as_asgi()))]
