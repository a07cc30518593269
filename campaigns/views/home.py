"""A campaign's Home: what waits for this seat, the next session, and the parts that other packages add."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse

from ..access import seated
from ..models import Seat, Webhook
from ..responses import page
from ..scheduling import next_number, next_session_of


class ToDo(NamedTuple):
    text: str
    path: str


class HomePart(NamedTuple):
    to_dos: Iterable[ToDo]
    context: dict[str, Any]


PARTS: list[Callable[[Seat, Mapping[int, Seat]], HomePart]] = []
"""Each is given the viewer's seat, and all of the campaign's by their ids."""


@seated
def home(request: HttpRequest, seat: Seat) -> HttpResponse:
    campaign, planned = seat.campaign, next_session_of(seat.campaign)
    if planned and planned.has_passed:
        planned = None
    seats = {other.pk: other for other in campaign.seats.select_related("user").order_by("pk")}
    parts = [HomePart(_discord_failure(seat), {}), *(part(seat, seats) for part in PARTS)]
    return page(
        request,
        seat,
        "campaigns/home.html",
        to_dos=[to_do for part in parts for to_do in part.to_dos] if seat.plays else [],
        seats=seats,
        planned=planned,
        number=planned and next_number(campaign),
        replies=dict(planned.replies.values_list("seat", "coming")) if planned else {},
        **{name: value for part in parts for name, value in part.context.items()},
    )


def _discord_failure(seat: Seat) -> Iterator[ToDo]:
    for webhook in (
        Webhook.objects.filter(campaign=seat.campaign).exclude(failure="") if seat.is_guide else ()
    ):
        yield ToDo(f"Posts are not getting through. {webhook.failure}", seat.campaign.url("discord"))
