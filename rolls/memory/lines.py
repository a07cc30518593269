"""Entries, read in bulk for the index. Making a model of each would take as long as all else that it does."""

from datetime import datetime
from typing import Any, NamedTuple, cast

from django.db.models import QuerySet
from django.db.models.functions import Coalesce

from campaigns.models import Entry


class _Line(NamedTuple):
    """All of an entry that its terms may depend on."""

    pk: int
    number: int
    session_id: int | None
    owner_id: int
    audience: str
    kind: str
    text: str
    data: dict[str, Any]
    amends_id: int | None
    on_table: bool
    at: datetime

    is_roll = Entry.is_roll  # type: ignore[misc]


def on_cards_of(entries: QuerySet[Entry]) -> QuerySet[Entry]:
    """Every entry of the cards that these are on, whoever may see it, in no order."""
    roots = entries.values(top=Coalesce("root", "pk"))
    # Joined by OR, the two would make PostgreSQL scan every log.
    return Entry.objects.filter(pk__in=roots).union(Entry.objects.filter(root__in=roots), all=True)


def lines_on_cards(entries: QuerySet[Entry]) -> list[Entry]:
    lines = map(_Line._make, on_cards_of(entries).values_list(*_Line._fields))
    return cast(list[Entry], sorted(lines, key=lambda line: line.number))
