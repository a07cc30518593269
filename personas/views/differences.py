"""Who a change to the library or the prices would affect, and accepting it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from operator import attrgetter
from typing import TypeVar

from django.contrib import messages
from django.http import HttpRequest, HttpResponse

from campaigns.access import seated
from campaigns.models import Seat
from campaigns.responses import go_to, key_of, page
from toolkit.refusals import Refusal

from .. import building
from ..access import cast_of
from ..differences import Difference, difference_for, keeps_copy
from ..models import Persona
from ..models.personas import NOTE_FIELDS
from ..shelves import Copy

T = TypeVar("T")


def _ask_of_sheets(question: Callable[[Persona], T], seat: Seat) -> list[tuple[Persona, T]]:
    """Each sheet that the seat runs, with its answer. Numbered extras share a build, and so an answer."""
    sheets = sorted((each for each in cast_of(seat) if each.is_controlled_by(seat)), key=attrgetter("is_npc"))
    one_of_each = {persona.build_json: persona for persona in sheets}
    answers = {build: question(persona) for build, persona in one_of_each.items()}
    return [(persona, answers[persona.build_json]) for persona in sheets]


def _differences(seat: Seat) -> list[Difference]:
    asked = _ask_of_sheets(partial(difference_for, reader=seat), seat)
    return [replace(difference, persona=persona) for persona, difference in asked if difference]


def _put_away(seat: Seat) -> list[Difference]:
    sheets = Persona.objects.visible_to(seat).filter(status__in=Persona.PUT_AWAY).defer(*NOTE_FIELDS)
    found = (difference_for(each, seat) for each in sheets.order_by("pk") if each.is_controlled_by(seat))
    return list(filter(None, found))


def sheets_using(item: Copy, seat: Seat) -> list[Persona]:
    asked = _ask_of_sheets(lambda persona: keeps_copy(persona.build, item), seat)
    return [persona for persona, keeps in asked if keeps]


class DifferenceCheck:
    """Made before a library act, to find out afterwards whether that act affected anyone."""

    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.before = self._waiting()

    def onward(self, request: HttpRequest, otherwise: str) -> HttpResponse:
        campaign = self.seat.campaign
        campaign.refresh_from_db()
        return go_to(request, campaign.url("differences") if self._waiting() - self.before else otherwise)

    def _waiting(self) -> set[tuple[int, str]]:
        return {(difference.persona.pk, difference.digest) for difference in _differences(self.seat)}


@seated
def differences(request: HttpRequest, seat: Seat) -> HttpResponse:
    if request.method != "POST":
        found = {"differences": _differences(seat), "put_away": _put_away(seat)}
        return page(request, seat, "personas/differences.html", 200, **found)
    try:
        pairs = (value.split(":") for value in request.POST.get("accept", "").split())
        shown = {int(persona_id): digest for persona_id, digest in pairs}
    except ValueError:
        raise Refusal("Choose a change from the page.") from None
    building.accept_differences(seat, key_of(request), shown)
    messages.success(request, "Accepted.")
    if _differences(seat) or len(shown) != 1:
        return go_to(request, seat.campaign.url("differences"))
    return go_to(request, seat.campaign.url("builder", *shown))
