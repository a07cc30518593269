"""The bookkeeping between rolls."""

from django import forms
from django.http import Http404, HttpRequest, HttpResponse

from campaigns.access import guide_only, seated
from campaigns.cards import seen_entry
from campaigns.models import Seat
from campaigns.responses import act_view, key_of, page, posts_to, table_update
from personas.access import controlled_in_play, playing_persona
from rolls.dice import roll_mode_of
from rolls.forms import PersonaIdsField
from toolkit.forms import IdField, LineField, WholeNumberField
from toolkit.refusals import cleaned, valid

from ...builder.edits import NameConnection, one_of
from ...entries import CastRoll, DeterminationRoll
from .. import exertion, health_and_marks, magic


class JudgedForm(forms.Form):
    roll = IdField(required=False)


class TrackForm(forms.Form):
    to = WholeNumberField(0, 99, label="New value")


@seated
def condition(request: HttpRequest, seat: Seat, persona_id: int) -> HttpResponse:
    if request.method != "POST":
        return page(request, seat, "games/gieden/condition.html", persona=playing_persona(seat, persona_id))
    change = (
        health_and_marks.set_determination if "determination" in request.POST else health_and_marks.set_health
    )
    return table_update(change(seat, key_of(request), persona_id, cleaned(TrackForm(request.POST))["to"]))


@seated
@posts_to(health_and_marks.change_connections, change=lambda posted: valid(NameConnection(posted)))
def connections(request: HttpRequest, seat: Seat, persona_id: int) -> HttpResponse:
    persona = playing_persona(seat, persona_id)
    return page(request, seat, "games/gieden/name_connections.html", persona=persona)


@guide_only
@posts_to(
    magic.give_verdict,
    verdict=one_of(*magic.VERDICTS, label="What follows"),
    taint=LineField(max_length=200, required=False),
    roll=JudgedForm.base_fields["roll"],
)
def verdict(request: HttpRequest, seat: Seat, persona_id: int) -> HttpResponse:
    persona = playing_persona(seat, persona_id)
    card = magic.roll_to_judge(persona, cleaned(JudgedForm(request.GET))["roll"])
    judged = {"number": card.entry.number, "roll": card.read(DeterminationRoll)}
    return page(request, seat, "games/gieden/verdict.html", 200, persona=persona, **judged)


@guide_only
@posts_to(magic.alter_cost, cost=WholeNumberField(0, 20))
def cost(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    cast = seen_entry(seat, number)
    if cast.kind != CastRoll.kind:
        raise Http404
    return page(request, seat, "games/gieden/cost.html", cast=cast.read(CastRoll))


@guide_only
@posts_to(exertion.rest, persona_ids=PersonaIdsField(), new_day=lambda posted: "new_day" in posted)
def rest(request: HttpRequest, seat: Seat) -> HttpResponse:
    return page(request, seat, "games/gieden/rest.html", personas=controlled_in_play(seat))


mark = guide_only(
    act_view(
        health_and_marks.mark,
        field=one_of(*health_and_marks.MARKS, label="Taint or side effect"),
        text=LineField(label="What it is", max_length=200),
        drop=forms.BooleanField(required=False),
    )
)
check_all = guide_only(act_view(exertion.check_all, mode=roll_mode_of))
