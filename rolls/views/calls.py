"""Calling for tests, and answering."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns.access import guide_only, seated
from campaigns.models import Seat
from campaigns.responses import key_of, page, table_update
from personas.hooks import house_rules_of
from personas.models import Persona
from toolkit.forms import IdField, KeyField
from toolkit.refusals import cleaned

from .. import calls
from ..dice import roll_mode_of
from ..entries import Secrecy
from ..forms import DifficultyForm, PersonaIdsField
from ..hooks import table_hooks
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


@require_POST
@guide_only
def withdraw(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    return table_update(calls.withdraw(seat, key_of(request), number))


@seated
def answer(request: HttpRequest, seat: Seat, number: int, persona_id: int) -> HttpResponse:
    """A GET leads to the game's own dialog of options and physical dice."""
    if request.method == "POST":
        return table_update(
            calls.answer(seat, key_of(request), number, persona_id, roll_mode_of(request.POST))
        )
    options = table_hooks(seat.campaign.game).options_path(*calls.asked_of(seat, number, persona_id))
    return redirect(f"{options}&call={number}")
