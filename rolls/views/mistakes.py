"""A card's menu, and undoing one's last act."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.access import guide_only, seated
from campaigns.cards import seen_entry, whole_card
from campaigns.forms import IdField, LineField
from campaigns.models import Seat
from campaigns.refusals import NotAllowed, cleaned
from campaigns.responses import key_of, page, table_update

from .. import mistakes, revealing, undoing
from ..forms import DifficultyForm


class VoidForm(forms.Form):
    reason = LineField(max_length=200, required=False)


class UndoForm(forms.Form):
    number = IdField()


@seated
def card(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    entry = seen_entry(seat, number)
    if not entry.is_roll or not (seat.is_guide or entry.owner_id == seat.pk):
        raise NotAllowed("That is not your roll.")
    card = whole_card(entry)
    undoable = undoing.undoable_on(entry, seat) if card.children else None
    return page(request, seat, "table/card_menu.html", card=card, undoable=undoable)


@require_POST
@guide_only
def void(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    return table_update(mistakes.void(seat, key_of(request), number, **cleaned(VoidForm(request.POST))))


@require_POST
@guide_only
def correct(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    difficulty = cleaned(DifficultyForm(request.POST, seat))["difficulty"]
    return table_update(mistakes.correct(seat, key_of(request), number, difficulty))


@require_POST
@seated
def reveal(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    return table_update(revealing.reveal(seat, key_of(request), number))


@seated
def undo(request: HttpRequest, seat: Seat) -> HttpResponse:
    if request.method != "POST":
        return page(request, seat, "table/undo.html", last=undoing.undoable_act(seat).entry)
    return table_update(undoing.undo(seat, key_of(request), **cleaned(UndoForm(request.POST))))
