"""Searching the log, and downloading it."""

from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse

from campaigns.access import seated
from campaigns.entry_kinds import kinds_of
from campaigns.models import Seat
from campaigns.responses import page
from journal.directory import Directory
from personas.models import Persona
from toolkit.refusals import cleaned
from toolkit.text import folded
from toolkit.web import saved_as, streamed

from .. import search
from ..hooks import history_hooks
from ..index import ROLL
from ..log_csv import csv_of
from ..models import SearchRow
from .filters import FilterForm, query_of, session_choices, sessions_of


@seated
def log(request: HttpRequest, seat: Seat) -> HttpResponse:
    asked, hooks = cleaned(FilterForm(request.GET)), history_hooks(seat.campaign.game)
    after, before, sessions = asked.pop("after"), asked.pop("before"), sessions_of(seat)
    query = query_of(seat, asked, sessions)
    labels = sorted(
        (kind.filter_label, name) for name, kind in kinds_of(seat.campaign.game).items() if kind.filter_label
    )
    personas = Persona.objects.visible_to(seat).filter(status__in=Persona.FINISHED).order_by("is_npc", "pk")
    choices = {
        "session": session_choices(sessions),
        "persona": dict(personas.values_list("pk", "name")),
        "skill": {asked["skill"]: asked["skill"]} if asked["skill"] else {},
        "result": dict(reversed(list(enumerate(hooks.results)))),
        "kind": {ROLL: "Rolls"} | {name: label for label, name in labels},
    }
    count, found = search.count_and_narrow(SearchRow.objects.visible_to(seat).filter(query))
    return page(
        request,
        seat,
        "history/search.html",
        results=search.results_of(found, seat, after, before),
        count=count,
        query=query,
        is_filtered=any(
            value not in (None, "") for name, value in asked.items() if name not in ("q", "note")
        ),
        about=Directory(seat).get(asked["note"]),
        asked=asked,
        address=urlencode({name: value for name, value in asked.items() if value not in (None, "")}),
        choices=choices,
        sessions={pk: name for pk, (_, name) in sessions.items()},
        result_name=hooks.result_name,
    )


@seated
def skills(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The Skill filter's choices. They take a reading of the whole log, so they wait until it is in view."""
    lists = SearchRow.objects.visible_to(seat).values_list("skills", flat=True).distinct()
    names = sorted(set("".join(lists).split("\n")) - {""}, key=folded)
    chosen = cleaned(FilterForm(request.GET))["skill"]
    return page(request, seat, "history/skill_options.html", names=names, chosen=chosen)


@seated
def download(request: HttpRequest, seat: Seat) -> StreamingHttpResponse:
    batches = csv_of(seat, query_of(seat, cleaned(FilterForm(request.GET)), sessions_of(seat)))
    # Django would gzip each batch of an asynchronous stream apart, and browsers read only the first.
    headers = saved_as(seat.campaign, "log", suffix="csv") | {"Content-Encoding": "identity"}
    return StreamingHttpResponse(
        streamed(request, batches), content_type="text/csv; charset=utf-8", headers=headers
    )
