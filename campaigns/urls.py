from typing import Any, cast

from django.urls import path

from .sockets import TableSocket
from .views import (
    accounts,
    deleting,
    discord,
    front_page,
    home,
    imported_seats,
    invites,
    lost_responses,
    owner,
    recovery,
    scheduling,
    seats,
    signing_in,
)

CAMPAIGN = "c/<int:campaign_id>/"


urlpatterns = [
    path("claim/<slug:token>/", owner.claim, name="claim"),
    path("link/<slug:token>/", signing_in.sign_in_link, name="sign-in-link"),
    path("recover/<slug:token>/", recovery.recover, name="recover"),
    path("join/<slug:token>/", invites.join, name="join"),
    path("sign-in/", signing_in.sign_in, name="sign-in"),
    path("sign-out/", signing_in.sign_out, name="sign-out"),
    path("account/", accounts.account, name="account"),
    path("account/device/", signing_in.device_link, name="device-link"),
    path("tries/<slug:key>/", lost_responses.arrival, name="arrival"),
    path("people/", recovery.people, name="people"),
    path("people/<int:user_id>/recovery/", recovery.recovery_link, name="recovery-link"),
    path("people/<int:user_id>/founding/", owner.allow_founding, name="allow-founding"),
    path("people/<int:user_id>/end/", owner.end_account, name="end-account"),
    path("site/accounts/", owner.accounts, name="site-accounts"),
    path("site/campaigns/", owner.campaigns, name="site-campaigns"),
    path("", front_page.front_page, name="home"),
    path("seat/<slug:token>/", imported_seats.reclaim, name="reclaim"),
    path(f"{CAMPAIGN}seats/<int:seat_id>/link/", imported_seats.seat_link, name="seat-link"),
    path(
        f"{CAMPAIGN}seats/<int:seat_id>/link/replace/",
        imported_seats.replace_seat_link,
        name="replace-seat-link",
    ),
    path(f"{CAMPAIGN}delete/", deleting.delete_campaign, name="delete-campaign"),
    path("deleted/<int:deleted_id>/undo/", deleting.undelete_campaign, name="undelete-campaign"),
    path("account/delete/", deleting.delete_account, name="delete-account"),
    path(f"{CAMPAIGN}home/", home.home, name="campaign-home"),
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
    path(f"{CAMPAIGN}discord/", discord.discord, name="discord"),
    path(f"{CAMPAIGN}discord/try/", discord.try_again, name="try-discord"),
    path(f"{CAMPAIGN}discord/disconnect/", discord.disconnect, name="disconnect-discord"),
]

socket_urlpatterns: list[Any] = [path(f"{CAMPAIGN}socket/", cast(Any, TableSocket.as_asgi()))]
