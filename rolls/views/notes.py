from django import forms
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.access import seated
from campaigns.forms import LineField
from campaigns.models import Seat
from campaigns.refusals import cleaned
from campaigns.responses import key_of, table_update

from .. import notes


class NoteForm(forms.Form):
    text = LineField(label="Note", max_length=500, error_messages={"required": "Write something first."})


@require_POST
@seated
def add_note(request: HttpRequest, seat: Seat) -> HttpResponse:
    return table_update(notes.add_note(seat, key_of(request), cleaned(NoteForm(request.POST))["text"]))
