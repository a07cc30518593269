"""The builder's steps and the advancement page. The game supplies what is on them."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.access import seated
from campaigns.models import Seat
from campaigns.responses import go_to, key_of, page
from toolkit.refusals import valid

from .. import advancing, building
from ..access import controlled_persona, playing_persona
from ..differences import difference_for
from ..hooks import persona_hooks
from ..lifecycle import needs_approval
from ..models import Persona

# Every game's builder ends with these.
LAST_STEPS = {"notes": "Gear and notes", "review": "Review"}


def _offers(request: HttpRequest, seat: Seat, persona: Persona) -> object:
    search = request.POST.get("search") or request.GET.get("search", "")
    return persona_hooks(seat.campaign.game).offers(persona.sheet, seat, search[:80])


@seated
def step(request: HttpRequest, seat: Seat, persona_id: int, step: str = "") -> HttpResponse:
    return _step_page(request, seat, controlled_persona(seat, persona_id), step)


def _step_page(request: HttpRequest, seat: Seat, persona: Persona, step: str) -> HttpResponse:
    if persona.status != Persona.Status.DRAFT or seat.campaign.archived:
        return go_to(request, persona.url("sheet"))
    game = seat.campaign.game
    steps = {**persona_hooks(game).steps, **LAST_STEPS}
    step = step or next(iter(steps))
    if step not in steps:
        raise Http404
    context: dict[str, Any] = {
        "persona": persona,
        "sheet": persona.sheet,
        "steps": steps,
        "step": step,
        "step_template": f"personas/build_{step}.html"
        if step in LAST_STEPS
        else game.template(f"build/{step}"),
        "offers": _offers(request, seat, persona),
        "difference": difference_for(persona),
        "needs_approval": step == "review" and not seat.is_guide and needs_approval(persona),
    }
    return page(request, seat, "personas/builder.html", **context)


@require_POST
@seated
def edit(request: HttpRequest, seat: Seat, persona_id: int, step: str, edit: str) -> HttpResponse:
    hooks = persona_hooks(seat.campaign.game)
    if edit not in hooks.edits or step not in hooks.steps:
        raise Http404
    change = valid(hooks.edits[edit](request.POST))
    return _step_page(request, seat, building.edit(seat, key_of(request), persona_id, change), step)


@seated
def advancement(request: HttpRequest, seat: Seat, persona_id: int) -> HttpResponse:
    if request.method != "POST":
        persona = playing_persona(seat, persona_id)
        if seat.campaign.archived:
            return go_to(request, persona.url("sheet"))
    elif "undo" in request.POST:
        persona = advancing.undo_advance(seat, key_of(request), persona_id, request.POST.get("shown", ""))
    elif late_edit := persona_hooks(seat.campaign.game).late_edits.get(request.POST.get("edit", "")):
        change = valid(late_edit(request.POST))
        persona = building.edit(seat, key_of(request), persona_id, change, Persona.Status.READY)
    else:
        persona = advancing.advance(seat, key_of(request), persona_id, request.POST)
    return page(
        request,
        seat,
        "personas/advancement.html",
        persona=persona,
        sheet=persona.sheet,
        offers=_offers(request, seat, persona),
        can_undo=advancing.can_undo_advance(persona, seat),
        advances_digest=advancing.advances_digest(persona),
    )
