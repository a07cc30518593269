"""Table notes, the free dice pool, and rolling again."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.access import seated
from campaigns.forms import LineField, WholeNumberField
from campaigns.models import Seat
from campaigns.refusals import cleaned
from campaigns.responses import key_of, page, table_update

from .. import casual
from ..dice import manner_of
from ..forms import DifficultyForm


class NoteForm(forms.Form):
    text = LineField(label="Note", max_length=500, error_messages={"required": "Write something first."})


class PoolForm(DifficultyForm):
    pool = WholeNumberField(1, casual.LARGEST_POOL, label="Dice")


@require_POST
@seated
def add_note(request: HttpRequest, seat: Seat) -> HttpResponse:
    text, private = cleaned(NoteForm(request.POST))["text"], bool(manner_of(request.POST).secrecy)
    return table_update(casual.add_note(seat, key_of(request), text, private))


@seated
def pool(request: HttpRequest, seat: Seat) -> HttpResponse:
    if request.method != "POST":
        return page(request, seat, "table/pool.html")
    values = cleaned(PoolForm(request.POST, seat))
    return table_update(casual.roll_pool(seat, key_of(request), manner=manner_of(request.POST), **values))


@require_POST
@seated
def roll_again(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    return table_update(casual.roll_again(seat, key_of(request), number, manner_of(request.POST)))
