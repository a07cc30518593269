"""A card's menu, and undoing one's last act."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.access import guide_only, seated
from campaigns.cards import seen_entry, whole_card
from campaigns.models import Seat
from campaigns.responses import act_view, key_of, page, posts_to, table_update
from toolkit.forms import IdField, LineField
from toolkit.refusals import cleaned, obstacle

from .. import revealing, rolling, undoing_last_act, voids_and_corrections
from ..entries import RollData
from ..forms import DifficultyForm


@seated
def card(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    card = whole_card(seen_entry(seat, number))
    voids_and_corrections.require_own_roll(card, seat)
    return page(
        request,
        seat,
        "rolls/card_menu.html",
        entry=card.entry,
        roll=card.read(RollData),
        undoable=undoing_last_act.undoable_on(card.entry, seat) if card.children else None,
        no_repeat=obstacle(rolling.require_repeatable, card, seat),
        is_void=card.is_void,
        no_reveal=obstacle(revealing.require_revealable, card),
        no_void=obstacle(voids_and_corrections.require_voidable, card, seat),
        no_correction=obstacle(voids_and_corrections.require_correctable, card, seat),
    )


@require_POST
@guide_only
def correct(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    difficulty = cleaned(DifficultyForm(request.POST, seat))["difficulty"]
    return table_update(voids_and_corrections.correct(seat, key_of(request), number, difficulty))


@seated
@posts_to(undoing_last_act.undo, number=IdField())
def undo(request: HttpRequest, seat: Seat) -> HttpResponse:
    last = undoing_last_act.last_act(seat)
    return page(
        request, seat, "rolls/undo.html", last=last.entry, data=undoing_last_act.undoable_data(last, seat)
    )


void = guide_only(act_view(voids_and_corrections.void, reason=LineField(max_length=200, required=False)))
reveal = seated(act_view(revealing.reveal))
