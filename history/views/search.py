"""Searching the log, and downloading it."""

from collections.abc import AsyncIterator, Iterator
from urllib.parse import urlencode

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse

from campaigns.access import seated
from campaigns.models import Seat
from campaigns.responses import page
from personas.models import Persona
from toolkit.refusals import cleaned
from toolkit.text import folded
from toolkit.web import saved_as

from .. import search
from ..hooks import history_hooks
from ..index import index_of
from ..log_csv import csv_of
from ..terms import Facet
from .filters import FilterForm, query_of, session_choices, sessions_of
from .reading import once_the_log_is_read

KINDS = {
    "roll": "Rolls",
    "call": "Called tests",
    "note": "Notes",
    "award": "Awards",
    "sheet": "Advances and sheet changes",
    "handout": "Handouts",
    "correction": "Corrected",
    "void": "Voided or undone",
}


@seated
@once_the_log_is_read
def log(request: HttpRequest, seat: Seat) -> HttpResponse:
    asked, hooks = cleaned(FilterForm(request.GET)), history_hooks(seat.campaign.game)
    after, before, query = asked.pop("after"), asked.pop("before"), query_of(seat, asked)
    with index_of(seat.campaign) as index:
        hits = search.find(index, seat, query)
        skills = index.values(Facet.SKILL, index.visible_to(seat))
    personas = Persona.objects.visible_to(seat).filter(status__in=Persona.FINISHED).order_by("is_npc", "pk")
    sessions = sessions_of(seat)
    choices = {
        "session": session_choices(sessions),
        "persona": dict(personas.values_list("pk", "name")),
        "skill": {skill: skill for skill in sorted(skills, key=folded)},
        "result": dict(reversed(list(enumerate(hooks.results)))),
        "kind": KINDS | dict(hooks.kinds),
    }
    return page(
        request,
        seat,
        "history/search.html",
        results=search.results_of(hits, seat, after, before),
        count=hits.found.bit_count(),
        query=query,
        asked=asked,
        address=urlencode({name: value for name, value in asked.items() if value not in (None, "")}),
        choices=choices,
        sessions={pk: name for pk, (_, name) in sessions.items()},
        result_name=hooks.result_name,
    )


@seated
def download(request: HttpRequest, seat: Seat) -> StreamingHttpResponse:
    batches = csv_of(seat, query_of(seat, cleaned(FilterForm(request.GET))))
    # Django would gzip each batch of an asynchronous stream apart, and browsers read only the first.
    headers = saved_as(seat.campaign, "log", suffix="csv") | {"Content-Encoding": "identity"}
    content = _without_blocking(batches) if isinstance(request, ASGIRequest) else batches
    return StreamingHttpResponse(content, content_type="text/csv; charset=utf-8", headers=headers)


async def _without_blocking(batches: Iterator[str]) -> AsyncIterator[str]:
    """Given a plain iterator, Django under ASGI reads all of it into memory before it sends any."""
    while batch := await sync_to_async(lambda: next(batches, ""))():
        yield batch
