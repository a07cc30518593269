"""The table's WebSocket. It carries updates down and heartbeats up, and changes nothing."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any
from urllib.parse import urlsplit

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from uvicorn.protocols.utils import ClientDisconnected

from toolkit import throttles
from toolkit.outages import is_outage
from toolkit.web import names_nothing, usable_cookies

from . import feed, socket_tickets

logger = logging.getLogger(__name__)

# Word of a sign-out can be lost, and a client can skip its heartbeats, so a check is good for only so long.
TRUST_SECONDS = 15
TRY_AGAIN_LATER = 1013


class TableSocket(AsyncWebsocketConsumer):
    ticket: socket_tickets.Ticket
    is_open = False
    is_guide = False
    checked_at = 0.0
    has_announced = False
    answering: asyncio.Task[None] | None = None

    @property
    def campaign_id(self) -> int:
        return int(self.scope["url_route"]["kwargs"]["campaign_id"])

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.joined: set[str] = set()
        self.base_send = send
        try:
            async with self._closing_in_an_outage():
                await super().__call__(scope, receive, send)
        finally:
            if self.answering:
                self.answering.cancel()
            for group in self.joined:
                with suppress(Exception):  # With Redis down, it is still forgotten in this process.
                    await self.channel_layer.group_discard(group, self.channel_name)

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels would first visit the database thread, for every heartbeat and every update to every seat.
        if message["type"].startswith("websocket.") or await self._may_listen():
            await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        session_key = usable_cookies(self.scope["cookies"]).get(settings.SESSION_COOKIE_NAME, "")
        if names_nothing(self.scope["url_route"]["kwargs"]) or not (
            self._comes_from_our_page()
            and (ticket := await socket_tickets.issue(session_key, self.campaign_id))
        ):
            await self.close()
            return
        self.ticket, self.is_open = ticket, True
        await self.accept()
        # Joining first means that whatever the revision does not cover will be sent.
        await self._join()
        if checked := await self._check_now():
            await self._join()  # Now as a guide, if it is one.
            await self.send(feed.nudge(checked.revision))
            await self._announce(here=True, asks=self.is_guide)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.is_open and not throttles.REQUESTS.allows(self.ticket.person):
            await self._shut()
        elif self.is_open and (not self.answering or self.answering.done()):
            # In a task of its own, so that no update waits behind it.
            self.answering = asyncio.create_task(self._answer_heartbeat())

    async def disconnect(self, code: int) -> None:
        self.is_open = False
        if self.has_announced:
            # The seat may have another device, so those who remain are asked to say so.
            await self._announce(here=False, asks=True)

    async def update(self, message: dict[str, Any]) -> None:
        if update := message["by_seat"].get(str(self.ticket.seat_id)):
            await self.send(update)
        else:
            await self._shut()

    async def check(self, message: dict[str, Any]) -> None:
        await self._check_now()

    async def presence(self, message: dict[str, Any]) -> None:
        is_own_seat = message["seat"] == self.ticket.seat_id
        if self.is_guide and not is_own_seat:
            await self.send(f'<div data-presence="{message["seat"]}" data-here="{message["here"]:d}"></div>')
        if message["asks"] and (message["here"] or is_own_seat):
            await self._announce(here=True)

    async def _answer_heartbeat(self) -> None:
        async with self._closing_in_an_outage():
            # Joining again keeps the in-memory layer from forgetting us.
            await self._join()
            if checked := await self._heed(await socket_tickets.check_with_others(self.ticket)):
                await self.send(feed.nudge(checked.revision))
                # This also finds out if Redis is down, and so sends the page to polling.
                await self._announce(here=True)

    async def _join(self) -> None:
        self.joined |= {feed.group_of(self.campaign_id), feed.group_of_person(self.ticket.user_id)}
        if self.is_guide:
            self.joined.add(feed.group_of_guides(self.campaign_id))
        for group in tuple(self.joined):
            await self.channel_layer.group_add(group, self.channel_name)

    async def _may_listen(self) -> bool:
        if self.is_open and time.monotonic() - self.checked_at > TRUST_SECONDS:
            await self._check_now()
        return self.is_open

    async def _check_now(self) -> socket_tickets.TicketCheck | None:
        return await self._heed((await socket_tickets.check([self.ticket])).get(self.ticket))

    async def _heed(self, checked: socket_tickets.TicketCheck | None) -> socket_tickets.TicketCheck | None:
        """Returns what was checked, unless the socket is now closed."""
        if checked:
            self.is_guide, self.checked_at = checked.is_guide, time.monotonic()
        else:
            await self._shut()
        return checked if self.is_open else None

    async def _shut(self) -> None:
        if self.is_open:
            self.is_open = False
            await self.close()

    async def _announce(self, here: bool, asks: bool = False) -> None:
        self.has_announced = True
        message = {"type": "presence", "seat": self.ticket.seat_id, "here": here, "asks": asks}
        group_of = feed.group_of if asks else feed.group_of_guides
        await self.channel_layer.group_send(group_of(self.campaign_id), message)

    def _comes_from_our_page(self) -> bool:
        """Browsers send cookies with any site's socket, and name that site in Origin."""
        headers = {name: value.decode("latin-1") for name, value in self.scope["headers"]}
        origin = headers.get(b"origin")
        if origin is None or origin == settings.GEOZA_URL:
            return True
        return not settings.BEHIND_PROXY and urlsplit(origin).netloc == headers.get(b"host")

    @asynccontextmanager
    async def _closing_in_an_outage(self) -> AsyncIterator[None]:
        try:
            yield
        except ClientDisconnected:
            # The phone went away just as it was being written to.
            self.is_open = False
        except Exception as error:
            if not is_outage(error):
                raise
            # The page polls until it can connect again.
            logger.warning("Sockets are closing until the database and Redis both answer (%r).", error)
            self.is_open = False
            with suppress(RuntimeError, OSError):  # It may be closed already.
                await self.close(TRY_AGAIN_LATER)
