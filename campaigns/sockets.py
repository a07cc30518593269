"""The table's WebSocket. It carries updates down and heartbeats up, and changes nothing."""

import logging
import time
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest

from . import feed, throttles
from .access import seats_of
from .outages import is_outage

logger = logging.getLogger(__name__)

# Word of a sign-out can be lost, and a client can skip its heartbeats, so a check is good for only so long.
TRUST_SECONDS = 15
TRY_AGAIN_LATER = 1013


class TableSocket(AsyncWebsocketConsumer):
    seat_id: int | None = None
    announced_seat_id: int | None = None
    """Outlasts `seat_id`, so that the guide hears of someone who was signed out."""
    user_id: int | None = None
    is_guide = False
    checked_at = 0.0

    @property
    def campaign_id(self) -> int:
        return int(self.scope["url_route"]["kwargs"]["campaign_id"])

    @property
    def group(self) -> str:
        return feed.group_of(self.campaign_id)

    @property
    def own_groups(self) -> list[str]:
        return [self.group, feed.group_of_person(self.user_id)] if self.user_id else []

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        except Exception as error:
            if not is_outage(error):
                raise
            # The page polls until it can connect again.
            logger.warning("Sockets are closing until the database and Redis both answer (%r).", error)
            with suppress(RuntimeError, OSError):  # It may be closed already.
                await send({"type": "websocket.close", "code": TRY_AGAIN_LATER})
        finally:
            for group in self.own_groups:
                with suppress(Exception):  # With Redis down, it is still forgotten in this process.
                    await self.channel_layer.group_discard(group, self.channel_name)

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels would first visit the database thread, on every update to every seat.
        if message["type"].startswith("websocket."):
            await super().dispatch(message)
        elif self.seat_id:
            is_due = message["type"] == "check" or time.monotonic() - self.checked_at > TRUST_SECONDS
            if is_due and await self._read_revision() is None:
                await self.close()
            elif message["type"] != "check":
                await {"update": self._pass_on, "presence": self._notice}[message["type"]](message)

    async def connect(self) -> None:
        if self._comes_from_our_page() and await self._read_revision() is not None:
            await self.accept()
            await self._beat(asks_who_is_here=self.is_guide)
        else:
            await self.close()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.seat_id:
            await self._beat()

    async def disconnect(self, code: int) -> None:
        if self.announced_seat_id:
            # The seat may have another device, so those who remain are asked to say so.
            await self._announce(here=False, asks=True)

    async def _beat(self, asks_who_is_here: bool = False) -> None:
        """Answer with the revision, for as long as the seat is held."""
        # Joining again keeps the in-memory layer from forgetting us. Joining first means that
        # whatever the revision does not cover will be sent.
        for group in self.own_groups:
            await self.channel_layer.group_add(group, self.channel_name)
        revision = await self._read_revision()
        if revision is None:
            await self.close()
        else:
            await self.send(feed.nudge(revision))
            await self._announce(here=True, asks=asks_who_is_here)

    async def _pass_on(self, message: dict[str, Any]) -> None:
        if update := message["by_seat"].get(str(self.seat_id)):
            await self.send(update)
        else:
            self.seat_id = None
            await self.close()

    async def _announce(self, here: bool, asks: bool = False) -> None:
        self.announced_seat_id = self.seat_id or self.announced_seat_id
        message = {"type": "presence", "seat": self.announced_seat_id, "here": here, "asks": asks}
        await self.channel_layer.group_send(self.group, message)

    async def _notice(self, message: dict[str, Any]) -> None:
        if self.is_guide and message["seat"] != self.seat_id:
            await self.send(f'<div data-presence="{message["seat"]}" data-here="{message["here"]:d}"></div>')
        if message["asks"] and (message["here"] or message["seat"] == self.seat_id):
            await self._announce(here=True)

    def _comes_from_our_page(self) -> bool:
        """Browsers send cookies with any site's socket, and name that site in Origin."""
        headers = {name: value.decode("latin-1") for name, value in self.scope["headers"]}
        origin = headers.get(b"origin")
        if origin is None or origin == settings.GEOZA_URL:
            return True
        return not settings.BEHIND_PROXY and urlsplit(origin).netloc == headers.get(b"host")

    @database_sync_to_async
    def _read_revision(self) -> int | None:
        request = HttpRequest()
        request.session = SessionStore(self.scope["cookies"].get(settings.SESSION_COOKIE_NAME))
        user, seat = get_user(request), None
        if user.is_authenticated and throttles.REQUESTS.allows(throttles.person_of(request.session)):
            seat = seats_of(user).filter(campaign_id=self.campaign_id).select_related("campaign").first()
        if not seat:
            self.seat_id = None
            return None
        self.seat_id, self.user_id, self.is_guide = seat.pk, seat.user_id, seat.is_guide
        self.checked_at = time.monotonic()
        return seat.campaign.revision
