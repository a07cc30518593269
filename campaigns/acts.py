"""The one way to write: lock the campaign, check, append to the log, then tell the table."""

import re
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from functools import wraps
from typing import Concatenate, ParamSpec
from uuid import uuid4

from django.db import connection, transaction
from django.db.models import Model

from toolkit.refusals import NotAllowed, Refusal

from . import feed
from .entry_kinds import EntryData
from .models import Campaign, Entry, Seat

P = ParamSpec("P")

_KEY = re.compile(r"[!-~]{1,64}")
_sqlite_writer = threading.RLock()


def fresh_key() -> str:
    """A request key, for a form that is being drawn or an act that no browser asked for."""
    return uuid4().hex


@contextmanager
def writing() -> Iterator[None]:
    """A transaction. SQLite's writers queue here, because its own busy handler sleeps between tries."""
    with _sqlite_writer if connection.vendor == "sqlite" else nullcontext(), transaction.atomic():
        yield


@dataclass(kw_only=True)
class Act(feed.Changes):
    """One act in progress. Its campaign is locked, and its seat was read under that lock."""

    seat: Seat
    key: str
    _unsaved: dict[type[Model], list[Model]] | None = None

    def store(self, row: Model) -> None:
        if self._unsaved is None:
            row.save(force_insert=True)
        else:
            self._unsaved.setdefault(type(row), []).append(row)

    @contextmanager
    def in_bulk(self) -> Iterator[None]:
        """Write what is stored inside with one query for each table. Until then, no row has an id."""
        unsaved: dict[type[Model], list[Model]] = {Entry: []}
        self._unsaved = unsaved
        yield
        self._unsaved = None
        for model, rows in unsaved.items():
            model._default_manager.bulk_create(rows)

    def log(
        self,
        data: EntryData,
        text: str,
        *,
        owner_id: int | None = None,
        audience: str | None = None,
        amends: Entry | None = None,
        on_table: bool = True,
    ) -> Entry:
        """An amendment has the owner and audience of what it amends, unless told otherwise."""
        self.campaign.revision += 1
        entry = Entry(
            campaign_id=self.campaign.pk,
            number=self.campaign.revision,
            session_id=self.campaign.open_session_id,
            actor_id=self.seat.pk,
            owner_id=owner_id or (amends.owner_id if amends else self.seat.pk),
            audience=audience or (amends or data).audience,
            request_key=None if self.entries else self.key,
            kind=data.kind,
            text=text,
            data=data.stored(),
            amends=amends,
            root_id=(amends.root_id or amends.pk) if amends else None,
            on_table=on_table and data.on_table,
        )
        self.store(entry)
        self.entries.append(entry)
        return entry


BEFORE_COMMIT: list[Callable[[Act], None]] = []
"""Called at the end of each act that logged something, inside its transaction."""


@dataclass(frozen=True)
class Receipt:
    entries: list[Entry]
    """What the act logged. For a repeat, only the first entry that it logged the first time."""
    update: str
    """What the actor's table should apply."""
    repeated: bool = False

    @property
    def entry(self) -> Entry:
        return self.entries[0]


def act(perform: Callable[Concatenate[Act, P], None]) -> Callable[Concatenate[Seat, str, P], Receipt]:
    """Turn `perform(act, ...)` into `perform(seat, request_key, ...)`, which happens once for each key."""

    @wraps(perform)
    def checked(act: Act, /, *args: P.args, **kwargs: P.kwargs) -> None:
        if act.campaign.archived:
            raise Refusal("This campaign is archived. It can be read, but not changed.")
        if not act.seat.plays:
            raise NotAllowed("A spectator watches, but cannot act.")
        perform(act, *args, **kwargs)

    return seating_act(checked)


def seating_act(perform: Callable[Concatenate[Act, P], None]) -> Callable[Concatenate[Seat, str, P], Receipt]:
    """An act that even a spectator may try, and even in an archived campaign."""

    @wraps(perform)
    def once(seat: Seat, key: str, /, *args: P.args, **kwargs: P.kwargs) -> Receipt:
        if not _KEY.fullmatch(key):
            raise Refusal(
                "That request had no usable key, so nothing was done. Reload the page and try again."
            )
        with writing():
            campaign = Campaign.objects.select_for_update().get(pk=seat.campaign_id)
            seats = {other.pk: other for other in campaign.seats.present()}
            if seat.pk not in seats:
                raise NotAllowed("You no longer have a seat in this campaign.")
            if first := list(Entry.objects.filter(actor=seat, request_key=key)):
                seat.has_repeated = True
                return Receipt(first, feed.nudge(campaign.revision), repeated=True)
            act = Act(campaign, seat=seats[seat.pk], key=key)
            act.seat.user = seat.user
            perform(act, *args, **kwargs)
            if not act.entries:
                return Receipt([], feed.nudge(campaign.revision))
            for listener in BEFORE_COMMIT:
                listener(act)
            Campaign.objects.filter(pk=campaign.pk).update(revision=campaign.revision)
        updates = feed.publish(act, seats.values())
        return Receipt(act.entries, updates[seat.pk])

    return once
