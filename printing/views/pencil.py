"""Where a sheet's QR code leads."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import capfirst

from campaigns.access import seated
from campaigns.cards import Card
from campaigns.models import Seat
from campaigns.models.visibility import seen_by
from campaigns.responses import go_to, key_of, page
from personas.access import controlled_persona
from personas.entries import PencilMarks
from personas.hooks import persona_hooks
from personas.models import Persona
from rolls.undoing_last_act import undo_marks
from toolkit.forms import IdField, WholeNumberField
from toolkit.refusals import cleaned, obstacle

from ..hooks import Mark, paper_hooks
from ..pencil import already_taken, last_stamp, take_marks
from ..sheet_qr_codes import Stamp

EVENTS_SHOWN = 30


class MarksForm(forms.Form):
    after = WholeNumberField(0, 999, required=False)

    def __init__(self, data: Any, marks: tuple[Mark, ...]) -> None:
        super().__init__(data)
        for mark in marks:
            self.fields[mark.name] = (
                forms.BooleanField(label=mark.label, required=False)
                if mark.is_tick
                else WholeNumberField(0, 99, label=mark.label, required=False)
            )


class UndoForm(forms.Form):
    undo = IdField()


def _moved_since(stamp: Stamp, persona: Persona, seat: Seat) -> Iterator[tuple[str, str, str]]:
    printed = stamp.points_of(persona)
    for kind, (_, name) in persona_hooks(seat.campaign.game).point_names.items():
        # A ledger from release 0.2.0 can hold a count below 0.
        then, now = (str(max(points.get(kind, 0), 0)) for points in (printed, persona.points))
        if then != now:
            yield capfirst(name), then, now


@seated
def without_code(request: HttpRequest, seat: Seat, persona_id: int) -> HttpResponse:
    """The paper is taken for the one whose marks came in last, so that those are shown before any more."""
    persona = controlled_persona(seat, persona_id)
    stamp = last_stamp(persona)
    if not stamp or not already_taken(persona, stamp):
        stamp = Stamp.now(persona, seat)
    return redirect(f"{persona.url('pencil', str(stamp))}?guessed")


@seated
def pencil(request: HttpRequest, seat: Seat, persona_id: int, printout: str) -> HttpResponse:
    persona, stamp = controlled_persona(seat, persona_id), Stamp.read(printout)
    if stamp.number > seat.campaign.revision:
        raise Http404
    marks = paper_hooks(seat.campaign.game).marks
    if "undo" in request.POST:
        undo_marks(seat, key_of(request), cleaned(UndoForm(request.POST))["undo"])
        return go_to(request, request.path)
    if request.method == "POST":
        counts = {name: int(count or 0) for name, count in cleaned(MarksForm(request.POST, marks)).items()}
        after = counts.pop("after")
        take_marks(seat, key_of(request), persona_id, stamp, counts, after)
        messages.success(request, "The marks are in the ledger. Print a fresh sheet, or rub them out.")
        return go_to(request, request.path)
    taken = already_taken(persona, stamp)
    since = stamp.lines_since(persona).filter(seen_by(seat, "entry__"))
    lines = list(since.select_related("entry__actor__user").order_by("-pk")[: EVENTS_SHOWN + 1])
    return page(
        request,
        seat,
        "printing/pencil.html",
        persona=persona,
        stamp=stamp,
        balances=list(_moved_since(stamp, persona, seat)),
        lines=lines[:EVENTS_SHOWN],
        more=len(lines) > EVENTS_SHOWN,
        taken=taken,
        warning=taken[-1].read(PencilMarks).warning if taken else "",
        undoable=[
            each
            for each in taken
            if seat.plays and not obstacle(each.read(PencilMarks).require_undoable, Card(each), seat)
        ],
        fresh_stamp=Stamp.now(persona, seat) if taken and "guessed" in request.GET else None,
        marks=marks,
    )
