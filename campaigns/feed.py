"""Send what an act changed to every seat. The database is the truth; this only hurries it."""

import asyncio
import logging
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.template.loader import render_to_string
from markupsafe import Markup

from .card_views import render_card
from .cards import entries_on, seen_cards
from .models import Campaign, Entry, Seat

logger = logging.getLogger(__name__)

SEND_SECONDS = 0.5


@dataclass(frozen=True)
class Panel:
    """HTML with a `data-panel` name, which replaces its namesakes on every table."""

    template: str
    context: dict[str, Any]
    is_for: Callable[[Seat], bool]


@dataclass
class Changes:
    """What an act has done that the tables must hear of."""

    campaign: Campaign
    entries: list[Entry] = field(default_factory=list)
    panels: list[Panel] = field(default_factory=list)
    """Small parts of the table to send along with the cards."""
    redraw: bool = False
    """Set when more has changed than cards and `panels`. Every table then fetches its own."""

    @cached_property
    def earlier_entries(self) -> list[Entry]:
        """Once the act is done: what was already on the cards that it amended."""
        amended = entries_on({entry.root_id for entry in self.entries if entry.root_id})
        return [entry for entry in amended if entry.number < self.entries[0].number]


def group_of(campaign_id: int) -> str:
    return f"campaign.{campaign_id}"


def group_of_guides(campaign_id: int) -> str:
    return f"guides.{campaign_id}"


def group_of_person(user_id: int) -> str:
    return f"person.{user_id}"


def nudge(revision: int) -> str:
    """An update that names only the revision. A table that is behind it catches up by itself."""
    return f'<div data-revision="{revision}"></div>'


def publish(changes: Changes, seats: Iterable[Seat]) -> dict[int, str]:
    """Returns each seat's update, by the seat's id."""
    # Dice do not wait for six tables to fetch their panes: their cards go ahead.
    if not changes.redraw or any(map(_shows_dice, changes.entries)):
        updates = _draw(changes, seats)
    else:
        updates = {seat.pk: nudge(changes.campaign.revision) for seat in seats}
    by_seat = {str(seat_id): html for seat_id, html in updates.items()}
    _try_to_send(group_of(changes.campaign.pk), {"type": "update", "by_seat": by_seat})
    return updates


def _shows_dice(entry: Entry) -> bool:
    return entry.is_roll or bool(entry.amends and entry.amends.is_roll)


def check_sockets_of(user_id: int) -> None:
    """Each of the person's sockets reads its session again, and closes if that has ended."""
    _try_to_send(group_of_person(user_id), {"type": "check"})


def _draw(changes: Changes, seats: Iterable[Seat]) -> dict[int, str]:
    entries, earlier = changes.entries, changes.earlier_entries
    panels = [] if changes.redraw else changes.panels
    drawn_panels = [(panel, Markup(render_to_string(panel.template, panel.context))) for panel in panels]
    drawn: dict[tuple[Markup, ...], str] = {}
    updates = {}
    for seat in seats:
        # An older card is sent again only to those who can see what changed it.
        changed = {entry.root_id or entry.pk for entry in entries if entry.is_visible_to(seat)}
        cards = (card for card in seen_cards(earlier + entries, seat) if card.entry.pk in changed)
        parts = (
            *(render_card(card, seat) for card in cards),
            *(html for panel, html in drawn_panels if panel.is_for(seat)),
        )
        if parts not in drawn:
            span = {"after": entries[0].number - 1, "revision": changes.campaign.revision}
            context = {"is_whole": not changes.redraw, "parts": parts, **span}
            drawn[parts] = render_to_string("campaigns/update.html", context)
        updates[seat.pk] = drawn[parts]
    return updates


def _try_to_send(group: str, message: dict[str, Any]) -> None:
    try:
        async_to_sync(_send)(group, message)
    except Exception as error:
        # The change is stored, and each table's next heartbeat will find it.
        logger.warning("The live feed is down (%r). Tables will catch up by themselves.", error)


async def _send(group: str, message: dict[str, Any]) -> None:
    layer = get_channel_layer()
    assert layer is not None
    async with asyncio.timeout(SEND_SECONDS):
        await layer.group_send(group, message)
