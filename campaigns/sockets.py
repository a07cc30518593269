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

    @property
    def campaign_id(self) -> int:
        return int(self.scope["url_route"]["kwargs"]["campaign_id"])

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels would first visit the database thread, on every update to every seat.
        if message["type"] != "update":
            await super().dispatch(message)
        elif update := message["by_seat"].get(str(self.seat_id)):
            await self.send(update)

    async def connect(self) -> None:
        if self._comes_from_our_page() and await self._read_revision() is not None:
            await self.accept()
            await self.receive()
        else:
            await self.close()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        """Any message is a heartbeat, answered with the revision for as long as the seat is held."""
        # Joining again keeps the in-memory layer from forgetting us. Joining first means that
        # whatever the revision does not cover will be sent.
        await self.channel_layer.group_add(feed.group_of(self.campaign_id), self.channel_name)
        revision = await self._read_revision()
        if revision is None:
            await self.close()
        else:
            await self.send(feed.nudge(revision))

    async def disconnect(self, code: int) -> None:
        await self.channel_layer.group_discard(feed.group_of(self.campaign_id), self.channel_name)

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
        seat = seats_of(get_user(request)).filter(campaign_id=self.campaign_id)
        self.seat_id, revision = seat.values_list("pk", "campaign__revision").first() or (None, None)
        return revision
