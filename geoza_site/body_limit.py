"""How much a request may send. Django spools a whole body to disk before any of its own limits apply."""

from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any

from channels.auth import get_user
from channels.db import database_sync_to_async
from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.http import parse_cookie
from django.urls import Resolver404, ResolverMatch, resolve

from campaigns.access import seats_of
from campaigns.models import Seat, User
from journal.folders import uploads, vaults
from toolkit.outages import is_storage_failure
from toolkit.refusals import obstacle
from toolkit.web import usable_cookies
from transfer.campaign_files import limits

MEGABYTES = 55

Scope = dict[str, Any]
Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Scope, Receive, Send], Awaitable[None]]


def with_body_limit(inner: Application) -> Application:
    async def limited(scope: Scope, receive: Receive, send: Send) -> None:
        received = 0

        async def counted() -> Message:
            # A chunked body declares no length.
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            return {"type": "http.disconnect"} if received > limit else message

        limit, too_large = await _limit_of(scope)
        declared = int(dict(scope["headers"]).get(b"content-length", 0))
        if declared <= limit:
            try:
                await inner(scope, counted, send)
            except OSError as error:
                if not is_storage_failure(error):
                    raise
                await _refuse(send, 507, "The server's disk is full, so nothing was recorded.")
        if max(declared, received) > limit:
            await _refuse(send, 413, too_large)

    return limited


async def _limit_of(scope: Scope) -> tuple[int, str]:
    """In bytes, with what to say of more. No stranger may put a campaign file's worth on the disk."""
    usual = MEGABYTES * 2**20
    route = _route_of(scope)
    if not route or route.url_name not in ("import-campaign", "import-notes"):
        return usual, f"That is too large to send: the limit is {MEGABYTES} MB. Nothing changed."
    cookies = usable_cookies(parse_cookie(dict(scope["headers"]).get(b"cookie", b"").decode("latin-1")))
    with_session: Any = scope | {"session": SessionStore(cookies.get(settings.SESSION_COOKIE_NAME))}
    user = await get_user(with_session)
    if not isinstance(user, User):
        return usual, "You are signed out. Reload the page to sign in."
    if route.url_name == "import-notes":
        if not await _guides(user, route.kwargs["campaign_id"]):
            return usual, "Only whoever runs this campaign can import notes."
        return vaults.UPLOAD_MEGABYTES * 2**20 + uploads.LISTING_BYTES, vaults.TOO_LARGE
    if why := obstacle(user.require_may_found):
        return usual, why
    # With room for the rest of the form.
    return limits.MOST_BYTES + 2**20, limits.TOO_LARGE


def _route_of(scope: Scope) -> ResolverMatch | None:
    """Only looked up for an import, so that no roll pays for it."""
    if "import" in scope["path"]:
        with suppress(Resolver404):
            return resolve(scope["path"])
    return None


@database_sync_to_async
def _guides(user: User, campaign_id: int) -> bool:
    return campaign_id in seats_of(user).filter(role=Seat.Role.GUIDE).values_list("campaign", flat=True)


async def _refuse(send: Send, status: int, sentence: str) -> None:
    # The connection stays open while uvicorn discards the rest. Closed, a browser would show only a reset.
    text = sentence.encode()
    headers = [(b"content-type", b"text/plain; charset=utf-8"), (b"content-length", b"%d" % len(text))]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": text})
