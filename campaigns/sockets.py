"""The table's WebSocket. It carries updates down and heartbeats up, and changes nothing."""

from typing import Any
from urllib.parse import urlsplit

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest

from . import feed
from .access import seats_of


class TableSocket(AsyncWebsocketConsumer):
    seat_id: int | None = None
    is_guide = False

    @property
    def campaign_id(self) -> int:
        return int(self.scope["url_route"]["kwargs"]["campaign_id"])

    @property
    def group(self) -> str:
        return feed.group_of(self.campaign_id)

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels would first visit the database thread, on every update to every seat.
        if message["type"].startswith("websocket."):
            await super().dispatch(message)
        elif self.seat_id:
            await {"update": self._pass_on, "presence": self._notice}[message["type"]](message)

    async def connect(self) -> None:
        if self._comes_from_our_page() and await self._read_revision() is not None:
            await self.accept()
            await self._beat(asks_who_is_here=self.is_guide)
        else:
            await self.close()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        await self._beat()

    async def disconnect(self, code: int) -> None:
        await self.channel_layer.group_discard(self.group, self.channel_name)
        if self.seat_id:
            # The seat may have another device, so those who remain are asked to say so.
            await self._announce(here=False, asks=True)

    async def _beat(self, asks_who_is_here: bool = False) -> None:
        """Answer with the revision, for as long as the seat is held."""
        # Joining again keeps the in-memory layer from forgetting us. Joining first means that
        # whatever the revision does not cover will be sent.
        await self.channel_layer.group_add(self.group, self.channel_name)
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
        message = {"type": "presence", "seat": self.seat_id, "here": here, "asks": asks}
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
        return (
            origin is None or origin == settings.GEOZA_URL or urlsplit(origin).netloc == headers.get(b"host")
        )

    @database_sync_to_async
    def _read_revision(self) -> int | None:
        request = HttpRequest()
        request.session = SessionStore(self.scope["cookies"].get(settings.SESSION_COOKIE_NAME))
        seat = (
            seats_of(get_user(request))
            .filter(campaign_id=self.campaign_id)
            .select_related("campaign")
            .first()
        )
        self.seat_id, self.is_guide = (seat.pk, seat.is_guide) if seat else (None, False)
        return seat.campaign.revision if seat else None
