"""The filters that the log's search and the dice's record share."""

from typing import Any

from django.db.models import Q
from django.http import Http404

from campaigns.models import GameSession, Seat
from journal.directory import Directory
from personas.access import seen_persona
from toolkit.forms import IdField, KeyField, LineField, PlaceForm, WholeNumberField
from toolkit.text import LARGEST_INTEGER

from ..mentions import mentioning
from ..search import matching

BETWEEN_SESSIONS = 0
Sessions = dict[int, tuple[int, str]]
"""Each one's number and name by its id, newest first."""


class FilterForm(PlaceForm):
    q = LineField(label="Search", max_length=80, required=False)
    session = WholeNumberField(0, LARGEST_INTEGER, required=False)
    persona = IdField(required=False)
    note = IdField(required=False)
    skill = KeyField(max_length=400, required=False)
    result = WholeNumberField(0, 99, required=False)
    kind = LineField(max_length=40, required=False)


def query_of(seat: Seat, asked: dict[str, Any], sessions: Sessions) -> Q:
    query = matching(asked["q"], asked["kind"], asked["persona"], asked["skill"])
    if asked["session"] == BETWEEN_SESSIONS:
        query &= Q(session_id=None)
    elif asked["session"]:
        ids = {number: pk for pk, (number, _) in sessions.items()}
        if asked["session"] not in ids:
            raise Http404
        query &= Q(session_id=ids[asked["session"]])
    if asked["note"]:
        if not (listing := Directory(seat).get(asked["note"])):
            raise Http404
        query &= mentioning(listing, seat)
    if asked["persona"]:
        seen_persona(seat, asked["persona"])
    return query if asked["result"] is None else query & Q(result=asked["result"])


def sessions_of(seat: Seat) -> Sessions:
    played = seat.campaign.sessions.order_by("-number").values_list("pk", "number", "title")
    return {pk: (number, GameSession.named(number, title)) for pk, number, title in played}


def session_choices(sessions: Sessions) -> dict[int, str]:
    return dict(sessions.values()) | {BETWEEN_SESSIONS: "Between sessions"}
