"""Notes written at the table."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.access import seated
from campaigns.models import Seat
from campaigns.responses import key_of, table_update
from toolkit.forms import LineField
from toolkit.refusals import cleaned

from .. import talk
from ..dice import roll_mode_of


class NoteForm(forms.Form):
    text = LineField(label="Note", max_length=500, error_messages={"required": "Write something first."})


@require_POST
@seated
def add_note(request: HttpRequest, seat: Seat) -> HttpResponse:
    text, private = cleaned(NoteForm(request.POST))["text"], bool(roll_mode_of(request.POST).secrecy)
    return table_update(talk.add_note(seat, key_of(request), text, private))
