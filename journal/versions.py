"""A text's history. Each version is kept as what differs from the next."""

import json
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from django.db.models import QuerySet
from pydantic import TypeAdapter, ValidationError

from campaigns.models import Note, Seat
from campaigns.models.journal import WORDED_FIELDS, Readers
from toolkit.differences import Patch, Stretch, in_context, patched

from .models import Version

KEPT_FIELDS = (*WORDED_FIELDS, "picture_digest")
CHANGES_A_PAGE = 10
State = dict[str, str]

_PATCH, _STATE = TypeAdapter(Patch), TypeAdapter(State)


def state_of(note: Note) -> State:
    return {name: getattr(note, name) for name in KEPT_FIELDS}


def as_text(state: State) -> str:
    """Patches count places in this, so neither its form nor `KEPT_FIELDS` can change without a migration."""
    return json.dumps(state, ensure_ascii=False, sort_keys=True)


def version_by(seat: Seat, at: datetime, readers: str, is_news: bool = True, **of: object) -> Version:
    who = {"campaign_id": seat.campaign_id, "author_id": seat.pk, "is_by_guide": seat.is_guide}
    return Version(**who, at=at, readers=readers, is_news=is_news and readers == Readers.SHARED, **of)


def back_from(today: State, versions: QuerySet[Version]) -> Iterator[tuple[Version, State]]:
    """Newest first. `versions` must be all of one text's, whoever may read them."""
    text = as_text(today)
    for version in versions.select_related("author__user").order_by("-pk").iterator(100):
        try:
            text = patched(text, _PATCH.validate_python(version.patch))
            yield version, today | _STATE.validate_json(text)
        except ValidationError:
            # It came from a campaign file that was edited by hand.
            return


class Change(NamedTuple):
    version: Version
    differences: dict[str, list[Stretch]]
    """By field."""
    is_current: bool


def changes_among(versions: Iterable[tuple[Version, State]], before: int | None) -> tuple[list[Change], bool]:
    """A page of them, and whether there are more. A save that changed nothing here is passed over."""
    saves = (list(alike)[-1] for _, alike in groupby(versions, key=itemgetter(1)))
    changes: list[Change] = []
    newer, is_current = next(saves, None), True
    while newer and len(changes) < CHANGES_A_PAGE:
        (version, state), older = newer, next(saves, None)
        if not before or version.pk < before:
            changes.append(Change(version, _differences(older[1] if older else {}, state), is_current))
        newer, is_current = older, False
    return changes, bool(newer)


def _differences(older: State, newer: State) -> dict[str, list[Stretch]]:
    if not older:
        return {name: [Stretch("kept", newer[name])] for name in ("title", "text") if newer.get(name)}
    return {name: in_context(older[name], newer[name]) for name in newer if newer[name] != older[name]}
