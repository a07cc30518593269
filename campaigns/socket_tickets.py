"""What lets a socket listen. It is checked in full once, and then cheaply, many sockets at a time."""

import asyncio
from collections.abc import Collection
from dataclasses import dataclass, field

from channels.db import database_sync_to_async
from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.utils import timezone

from toolkit import throttles

from .access import held_seats
from .models import Seat

GATHER_SECONDS = 0.25


@dataclass(frozen=True)
class Ticket:
    session_key: str
    person: str | None
    """The key of their rate limit."""
    user_id: int
    password_hash: str = field(repr=False)
    """A new password ends a session without deleting it."""
    seat_id: int


@dataclass(frozen=True)
class TicketCheck:
    revision: int
    is_guide: bool


@database_sync_to_async
def issue(session_key: str, campaign_id: int) -> Ticket | None:
    request = HttpRequest()
    request.session = SessionStore(session_key)
    user, person = get_user(request), throttles.person_of(request.session)
    if not user.is_authenticated or not throttles.REQUESTS.allows(person):
        return None
    seat = held_seats().filter(user=user.pk, campaign=campaign_id).first()
    return Ticket(session_key, person, seat.user_id, user.password, seat.pk) if seat else None


@database_sync_to_async
def check(tickets: Collection[Ticket]) -> dict[Ticket, TicketCheck]:
    """Leaves out those that are no longer good. Two queries, however many there are."""
    keys, seat_ids = [each.session_key for each in tickets], [each.seat_id for each in tickets]
    sessions = Session.objects.filter(pk__in=keys, expire_date__gt=timezone.now())
    signed_in = set(sessions.values_list("pk", flat=True))
    seats = held_seats().filter(pk__in=seat_ids)
    rows = seats.values_list("pk", "user", "user__password", "campaign__revision", "role")
    held = {
        (pk, user, hashed): TicketCheck(revision, role == Seat.Role.GUIDE)
        for pk, user, hashed, revision, role in rows
    }
    return {
        each: checked
        for each in tickets
        if each.session_key in signed_in
        and (checked := held.get((each.seat_id, each.user_id, each.password_hash)))
    }


class _Gathering:
    current: "_Gathering | None" = None

    def __init__(self) -> None:
        self.tickets: set[Ticket] = set()
        self.checked = asyncio.create_task(self._check())

    async def _check(self) -> dict[Ticket, TicketCheck]:
        try:
            await asyncio.sleep(GATHER_SECONDS)
        finally:
            _Gathering.current = None
        return await check(self.tickets)


async def check_with_others(ticket: Ticket) -> TicketCheck | None:
    """Waits a moment for company, so that a thousand heartbeats cost the database no more than a few."""
    gathering = _Gathering.current = _Gathering.current or _Gathering()
    gathering.tickets.add(ticket)
    return (await asyncio.shield(gathering.checked)).get(ticket)
