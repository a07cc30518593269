"""The guide's controls. A GET draws the dialog, and a POST does the act."""

from django import forms
from django.http import HttpRequest, HttpResponse

from campaigns.access import guide_only
from campaigns.forms import IdField, LineField, WholeNumberField
from campaigns.models import Seat
from campaigns.refusals import cleaned
from campaigns.responses import key_of, page, table_update
from personas.games import hooks_of, house_rules_of
from personas.models import Persona

from .. import awards, sessions
from ..forms import DifficultyForm


class OpenForm(forms.Form):
    title = LineField(max_length=80, required=False)


class EndForm(forms.Form):
    session = IdField()


class AwardForm(forms.Form):
    persona_ids = forms.TypedMultipleChoiceField(
        label="Who",
        coerce=int,
        error_messages={"required": "Choose at least one.", "invalid_choice": "Choose from those in play."},
    )
    kind = LineField(max_length=20)
    amount = WholeNumberField(1, 999)
    reason = LineField(max_length=200, required=False)


@guide_only
def open_session(request: HttpRequest, seat: Seat) -> HttpResponse:
    if request.method != "POST":
        return page(request, seat, "table/open_session.html")
    return table_update(
        sessions.open_session(seat, key_of(request), cleaned(OpenForm(request.POST))["title"])
    )


@guide_only
def end_session(request: HttpRequest, seat: Seat) -> HttpResponse:
    if request.method != "POST":
        worded = hooks_of(seat.campaign.game).worded
        lapsing = {persona: worded(lost) for persona, lost in sessions.lapsing_points(seat.campaign).items()}
        return page(request, seat, "table/end_session.html", lapsing=lapsing)
    return table_update(
        sessions.end_session(seat, key_of(request), cleaned(EndForm(request.POST))["session"])
    )


@guide_only
def difficulty(request: HttpRequest, seat: Seat) -> HttpResponse:
    if request.method != "POST":
        return page(request, seat, "table/difficulty.html", rules=house_rules_of(seat.campaign))
    form = DifficultyForm(request.POST, seat)
    return table_update(sessions.set_difficulty(seat, key_of(request), cleaned(form)["difficulty"]))


@guide_only
def award(request: HttpRequest, seat: Seat) -> HttpResponse:
    party = Persona.objects.visible_to(seat).filter(status=Persona.Status.READY, is_npc=False).order_by("pk")
    names = dict(party.values_list("pk", "name"))
    if request.method != "POST":
        hooks = hooks_of(seat.campaign.game)
        kinds = {kind: hooks.point_names[kind][1] for kind in hooks.awards}
        return page(
            request, seat, "table/award.html", names=names, kinds=kinds, only=request.GET.get("persona")
        )
    form = AwardForm(request.POST)
    form.fields["persona_ids"].choices = list(names.items())  # type: ignore[attr-defined]
    return table_update(awards.award(seat, key_of(request), **cleaned(form)))
