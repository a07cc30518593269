"""Entries, read in bulk for the index. Making a model of each would take as long as all else that it does."""

from datetime import datetime
from operator import attrgetter
from typing import Any, NamedTuple, cast

from django.db.models import Case, QuerySet, TextField, Value, When
from django.db.models.functions import Cast, Coalesce
from pydantic_core import from_json

from campaigns.models import Campaign, Entry


class _Line(NamedTuple):
    """All of an entry that its terms may depend on."""

    pk: int
    number: int
    session_id: int | None
    owner_id: int
    audience: str
    kind: str
    text: str
    amends_id: int | None
    on_table: bool
    at: datetime | None
    data: dict[str, Any]

    is_roll = Entry.is_roll  # type: ignore[misc]


def on_cards_of(entries: QuerySet[Entry], read: QuerySet[Entry, Any] | None = None) -> QuerySet[Entry, Any]:
    """Every entry of the cards that these are on, whoever may see it, in no order."""
    roots = entries.values(top=Coalesce("root", "pk"))
    read = Entry.objects.all() if read is None else read
    # Joined by OR, the two would make PostgreSQL scan every log.
    return read.filter(pk__in=roots).union(read.filter(root__in=roots), all=True)


def lines_on_cards(campaign: Campaign, first: int, last: int) -> list[Entry]:
    """The cards that these entries are on, as they stood at the last. That one alone has its time."""
    # Django would parse every time, and parse JSON three times as slowly.
    # What is off the table is never indexed, and may hold two whole notes in each entry.
    data = Case(When(on_table=True, then=Cast("data", TextField())), default=Value("{}", TextField()))
    raw = Case(When(number=last, then="at")), data
    read = Entry.objects.values_list(*_Line._fields[: -len(raw)], *raw)
    rows = on_cards_of(campaign.entries.filter(number__range=(first, last)), read)
    lines = (_Line._make((*fields, from_json(data))) for *fields, data in rows)
    return cast(
        list[Entry], sorted((line for line in lines if line.number <= last), key=attrgetter("number"))
    )
