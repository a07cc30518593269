"""A persona's name, notes and portrait."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaigns.access import seated
from campaigns.models import Seat
from campaigns.responses import go_to, key_of, page
from toolkit import pictures
from toolkit.forms import LinesField
from toolkit.refusals import EditClash, Refusal, cleaned

from .. import notes_and_portraits
from ..access import controlled_persona, seen_persona
from ..models import Portrait
from ..models.personas import NOTE_FIELDS, NOTE_LIMIT
from .lifecycle import NameForm


class NoteForm(forms.Form):
    field = forms.ChoiceField(choices=[(name, name) for name in NOTE_FIELDS])
    text = LinesField(max_length=NOTE_LIMIT, required=False)
    opened_digest = forms.CharField()


@seated
def notes(request: HttpRequest, seat: Seat, persona_id: int) -> HttpResponse:
    if request.method != "POST":
        return page(request, seat, "personas/notes.html", persona=controlled_persona(seat, persona_id))
    note = cleaned(NoteForm(request.POST))
    try:
        notes_and_portraits.write_note(seat, key_of(request), persona_id, **note)
    except EditClash:
        clashed = True
    else:
        clashed = False
    persona = controlled_persona(seat, persona_id)
    return page(request, seat, "personas/note_saved.html", persona=persona, note=note, clashed=clashed)


@require_POST
@seated
def restore_note(request: HttpRequest, seat: Seat, persona_id: int, number: int) -> HttpResponse:
    notes_and_portraits.restore_note(seat, key_of(request), persona_id, number)
    return go_to(request, seat.campaign.url("notes", persona_id))


@require_POST
@seated
def rename(request: HttpRequest, seat: Seat, persona_id: int) -> HttpResponse:
    notes_and_portraits.rename(seat, key_of(request), persona_id, cleaned(NameForm(request.POST))["name"])
    return HttpResponse(status=204)


@require_POST
@seated
def change_portrait(request: HttpRequest, seat: Seat, persona_id: int) -> HttpResponse:
    controlled_persona(seat, persona_id)
    upload = request.FILES.get("portrait")
    if "remove" not in request.POST and not upload:
        raise Refusal("Choose a picture first.")
    jpeg = notes_and_portraits.portrait_from(upload) if upload and "remove" not in request.POST else None
    notes_and_portraits.set_portrait(seat, key_of(request), persona_id, jpeg)
    return page(request, seat, "personas/portrait_form.html", persona=controlled_persona(seat, persona_id))


@seated
def portrait(request: HttpRequest, seat: Seat, persona_id: int, digest: str) -> HttpResponse:
    """The digest only makes the address change with the picture."""
    picture = get_object_or_404(Portrait, persona=seen_persona(seat, persona_id))
    return pictures.served(picture.jpeg)
