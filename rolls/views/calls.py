"""Calling for tests, and answering."""

from typing import Any
from urllib.parse import urlencode

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.access import guide_only, seated
from campaigns.models import Seat
from campaigns.responses import act_view, key_of, page, posts_to, table_update
from personas.hooks import house_rules_of
from personas.models import Persona
from toolkit.forms import IdField, KeyField
from toolkit.refusals import cleaned

from .. import calls
from ..dice import roll_mode_of
from ..entries import Secrecy
from ..forms import DifficultyForm, PersonaIdsField
from ..party_comparison import choices_among


def _choice_field() -> KeyField:
    return KeyField(label="Test", max_length=400, error_messages={"required": "Choose one."})


class _CallForm(DifficultyForm):
    results = forms.TypedChoiceField(
        choices=[(secrecy.value, secrecy.name) for secrecy in Secrecy], coerce=lambda text: Secrecy(int(text))
    )


class GroupForm(_CallForm):
    persona_ids = PersonaIdsField()
    choice = _choice_field()


class OpposedForm(_CallForm):
    first, second = IdField(label="One side"), IdField(label="The other side")
    first_choice, second_choice = _choice_field(), _choice_field()


def _dialog(request: HttpRequest, seat: Seat, template: str, **filters: Any) -> HttpResponse:
    ready = Persona.objects.visible_to(seat).filter(status=Persona.Status.READY, **filters)
    cast = list(ready.select_related("seat").order_by("is_npc", "pk"))
    rules = house_rules_of(seat.campaign)
    return page(request, seat, template, cast=cast, choices=choices_among(cast, seat), rules=rules)


@guide_only
def call(request: HttpRequest, seat: Seat) -> HttpResponse:
    if request.method != "POST":
        return _dialog(request, seat, "rolls/call.html", is_npc=False)
    values = cleaned(GroupForm(request.POST, seat))
    tests = [(persona_id, values["choice"]) for persona_id in values["persona_ids"]]
    return table_update(calls.call(seat, key_of(request), tests, values["difficulty"], values["results"]))


@guide_only
def oppose(request: HttpRequest, seat: Seat) -> HttpResponse:
    if request.method != "POST":
        return _dialog(request, seat, "rolls/oppose.html")
    values = cleaned(OpposedForm(request.POST, seat))
    tests = [(values[side], values[f"{side}_choice"]) for side in ("first", "second")]
    receipt = calls.call(seat, key_of(request), tests, values["difficulty"], values["results"], opposed=True)
    return table_update(receipt)


withdraw = guide_only(act_view(calls.withdraw))


@seated
@posts_to(calls.answer, mode=roll_mode_of)
def answer(request: HttpRequest, seat: Seat, number: int, persona_id: int) -> HttpResponse:
    """It leads to the game's own dialog of options and physical dice."""
    persona, choice, difficulty = calls.asked_of(seat, number, persona_id)
    asked = urlencode({"test": choice, "difficulty": difficulty, "call": number})
    return redirect(f"{persona.url(f'{seat.campaign.game_key}-roll')}?{asked}")
