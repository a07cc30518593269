"""The guide's controls. A GET draws the dialog, and a POST does the act."""

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict

from campaigns.access import guide_only
from campaigns.models import Seat
from campaigns.responses import act_view, key_of, page, posts_to, table_update
from personas.access import playing_personas
from personas.hooks import house_rules_of, persona_hooks
from personas.models import Persona
from toolkit.forms import IdField, LineField, WholeNumberField
from toolkit.refusals import cleaned

from .. import awards, sessions
from ..forms import DifficultyForm, PersonaIdsField
from ..models import Fight


class AwardToForm(forms.Form):
    persona = IdField(required=False)


class AwardForm(forms.Form):
    persona_ids = PersonaIdsField()
    kind = LineField(max_length=20)
    amount = WholeNumberField(1, 999)
    reason = LineField(max_length=200, required=False)


class SessionForm(forms.Form):
    session = IdField()


def _session_id(posted: QueryDict) -> object:
    return cleaned(SessionForm(posted))["session"]


def _party(seat: Seat) -> list[Persona]:
    party = Persona.objects.visible_to(seat).filter(status=Persona.Status.READY, is_npc=False)
    return list(party.select_related("seat").order_by("pk"))


@guide_only
@posts_to(sessions.open_session, title=LineField(max_length=80, required=False))
def open_session(request: HttpRequest, seat: Seat) -> HttpResponse:
    return page(
        request, seat, "rolls/open_session.html", last=seat.campaign.sessions.order_by("number").last()
    )


@guide_only
@posts_to(
    sessions.end_session,
    session_id=_session_id,
    xp=WholeNumberField(0, 999, label="XP", required=False),
    persona_ids=PersonaIdsField(required=False),
)
def end_session(request: HttpRequest, seat: Seat) -> HttpResponse:
    worded = persona_hooks(seat.campaign.game).worded
    lapsing = {persona: worded(lost) for persona, lost in sessions.lapsing_points(seat.campaign).items()}
    fight = Fight.objects.filter(campaign=seat.campaign).first()
    return page(request, seat, "rolls/end_session.html", lapsing=lapsing, party=_party(seat), fight=fight)


reopen_session = guide_only(act_view(sessions.reopen_session, session_id=_session_id))


@guide_only
def difficulty(request: HttpRequest, seat: Seat) -> HttpResponse:
    if request.method != "POST":
        return page(request, seat, "rolls/difficulty.html", rules=house_rules_of(seat.campaign))
    form = DifficultyForm(request.POST, seat)
    return table_update(sessions.set_difficulty(seat, key_of(request), cleaned(form)["difficulty"]))


@guide_only
def award(request: HttpRequest, seat: Seat) -> HttpResponse:
    if request.method != "POST":
        hooks = persona_hooks(seat.campaign.game)
        kinds = {kind: hooks.point_names[kind][1] for kind in hooks.awards}
        asked = cleaned(AwardToForm(request.GET))["persona"]
        npcs = [persona for persona in playing_personas(seat, [asked] if asked else []) if persona.is_npc]
        return page(request, seat, "rolls/award.html", party=npcs or _party(seat), kinds=kinds)
    values = cleaned(AwardForm(request.POST))
    if "take" in request.POST:
        values["amount"] *= -1
    return table_update(awards.award(seat, key_of(request), **values))
