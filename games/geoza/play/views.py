from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.views.decorators.http import require_POST

from campaigns.access import seated
from campaigns.models import Seat
from campaigns.responses import key_of, page, table_update
from personas.access import playing_persona
from rolls.dice import roll_mode_of
from toolkit.forms import KeyField, LineField, WholeNumberField
from toolkit.refusals import cleaned, obstacle

from ..library.house_rules import HouseRules
from ..library.library import Library
from ..sheet.sheet import sheet_of
from . import myth_points, outcomes, pins
from .plans import Choice, plan_for


class ChoiceForm(forms.Form):
    test = KeyField(label="Skill", max_length=400)
    rolls_on = LineField(label="Attribute", max_length=20, required=False)
    specialization = KeyField(max_length=60, required=False)
    difficulty = WholeNumberField(*HouseRules.difficulty_limits, required=False)


class PinForm(forms.Form):
    test = KeyField(label="Skill", max_length=400)
    edge = LineField(max_length=20, required=False)


class SpendForm(forms.Form):
    points = WholeNumberField(1, 99)
    already_spent = WholeNumberField(0, 99)


class StoryForm(forms.Form):
    story = LineField(max_length=300, error_messages={"required": "Write a line first."})


def _choice(data: QueryDict) -> Choice:
    return Choice(**cleaned(ChoiceForm(data)))


@seated
def roll(request: HttpRequest, seat: Seat, persona_id: int) -> HttpResponse:
    """A GET shows the options and their odds, and rolls nothing."""
    if request.method == "POST":
        choice, mode = _choice(request.POST), roll_mode_of(request.POST)
        return table_update(outcomes.roll(seat, key_of(request), persona_id, choice, mode))
    persona, choice = playing_persona(seat, persona_id), _choice(request.GET)
    plan, rules = plan_for(sheet_of(persona), seat, choice), Library(seat.campaign).rules
    return page(
        request, seat, "games/geoza/options.html", persona=persona, choice=choice, plan=plan, rules=rules
    )


@require_POST
@seated
def pin(request: HttpRequest, seat: Seat, persona_id: int) -> HttpResponse:
    asked = cleaned(PinForm(request.POST))
    return table_update(pins.pin(seat, key_of(request), persona_id, asked["test"], asked["edge"]))


@seated
def other_skills(request: HttpRequest, seat: Seat, persona_id: int) -> HttpResponse:
    persona = playing_persona(seat, persona_id)
    skills = sheet_of(persona).other_skills(seat)
    return page(request, seat, "games/geoza/other_skills.html", persona=persona, skills=skills)


@require_POST
@seated
def spend(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    return table_update(
        myth_points.spend_myth(seat, key_of(request), number, **cleaned(SpendForm(request.POST)))
    )


@require_POST
@seated
def story(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    return table_update(
        myth_points.tell_story(seat, key_of(request), number, **cleaned(StoryForm(request.POST)))
    )


@seated
def buy_myth(request: HttpRequest, seat: Seat, persona_id: int) -> HttpResponse:
    if request.method == "POST":
        return table_update(myth_points.buy_myth(seat, key_of(request), persona_id))
    persona = playing_persona(seat, persona_id)
    no_purchase = obstacle(myth_points.require_purchase, persona)
    return page(request, seat, "games/geoza/buy_myth.html", persona=persona, no_purchase=no_purchase)
