"""The buttons that begin, finish, approve, copy, hand over and retire a persona."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.access import seated
from campaigns.models import Seat
from campaigns.responses import go_to, key_of
from toolkit.forms import IdField, LineField
from toolkit.refusals import cleaned

from .. import lifecycle
from ..access import seen_persona
from ..entries import persona_id_in
from ..models import Persona


class NameForm(forms.Form):
    name = LineField(max_length=80)


class ReturnForm(forms.Form):
    note = LineField(max_length=1000, required=False)


class HeirForm(forms.Form):
    heir = IdField(label="New player")


@require_POST
@seated
def begin(request: HttpRequest, seat: Seat) -> HttpResponse:
    receipt = lifecycle.begin(seat, key_of(request), cleaned(NameForm(request.POST))["name"])
    return go_to(request, seat.campaign.url("builder", persona_id_in(receipt.entry)))


@require_POST
@seated
def copy(request: HttpRequest, seat: Seat, persona_id: int) -> HttpResponse:
    receipt = lifecycle.copy(seat, key_of(request), persona_id)
    return go_to(request, seat.campaign.url("builder", persona_id_in(receipt.entry)))


@require_POST
@seated
def finish(request: HttpRequest, seat: Seat, persona_id: int) -> HttpResponse:
    lifecycle.finish(seat, key_of(request), persona_id)
    persona = seen_persona(seat, persona_id)
    if persona.status == Persona.Status.READY:
        return go_to(request, f"{seat.campaign.url('table')}?persona={persona.pk}")
    return go_to(request, persona.url("sheet"))


@require_POST
@seated
def approve(request: HttpRequest, seat: Seat, persona_id: int) -> HttpResponse:
    lifecycle.approve(seat, key_of(request), persona_id, request.POST.get("digest", ""))
    return go_to(request, seat.campaign.url("sheet", persona_id))


@require_POST
@seated
def send_back(request: HttpRequest, seat: Seat, persona_id: int) -> HttpResponse:
    lifecycle.send_back(seat, key_of(request), persona_id, cleaned(ReturnForm(request.POST))["note"])
    is_mine = seen_persona(seat, persona_id).seat_id == seat.pk
    return go_to(request, seat.campaign.url("builder" if is_mine else "sheet", persona_id))


@require_POST
@seated
def retire(request: HttpRequest, seat: Seat, persona_id: int) -> HttpResponse:
    lifecycle.retire(seat, key_of(request), persona_id)
    return go_to(request, seat.campaign.url("sheet", persona_id))


@require_POST
@seated
def bring_back(request: HttpRequest, seat: Seat, persona_id: int) -> HttpResponse:
    lifecycle.bring_back(seat, key_of(request), persona_id)
    return go_to(request, seat.campaign.url("sheet", persona_id))


@require_POST
@seated
def hand_over(request: HttpRequest, seat: Seat, persona_id: int) -> HttpResponse:
    lifecycle.hand_over(seat, key_of(request), persona_id, cleaned(HeirForm(request.POST))["heir"])
    return go_to(request, seat.campaign.url("personas"))
