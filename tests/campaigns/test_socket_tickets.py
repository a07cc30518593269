"""What keeps a socket open, checked for many at once."""

import asyncio

from asgiref.sync import async_to_sync
from django.conf import settings
from django.contrib.sessions.models import Session
from django.utils import timezone

from campaigns import socket_tickets
from tests.support.geoza import GeozaTable
from tests.support.scene import add_bystanders


def ticket_of(table, person):
    key = person.client.cookies[settings.SESSION_COOKIE_NAME].value
    return async_to_sync(socket_tickets.issue)(key, table.campaign.pk)


@async_to_sync
async def beat_together(held):
    return await asyncio.gather(*map(socket_tickets.check_with_others, held))


def test_each_way_of_losing_a_place_is_noticed_in_one_shared_read(transactional_db, monkeypatch):
    table, gone = GeozaTable(), GeozaTable("Gone ")
    add_bystanders(table)
    people = (table.guide, table.ana, table.ben, table.spectator)
    held = [*(ticket_of(table, person) for person in people), ticket_of(gone, gone.guide)]
    assert [standing.is_guide for standing in beat_together(held)] == [True, False, False, False, True]

    table.ana.user.set_password("a new phrase")
    table.ana.user.save()
    Session.objects.filter(pk=held[2].session_key).update(expire_date=timezone.now())
    table.guide.do(table.url("remove-seat", table.spectator.seat.pk))
    gone.guide.do(gone.url("delete-campaign"), name="The Salt Road")

    reads, check = [], socket_tickets.check
    monkeypatch.setattr(socket_tickets, "check", lambda some: reads.append(some) or check(some))
    assert beat_together(held) == [
        socket_tickets.TicketCheck(table.campaign.revision, True),
        None,
        None,
        None,
        None,
    ]
    assert reads == [set(held)]
