from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict

from campaigns.access import seated
from campaigns.models import Seat
from campaigns.responses import act_view, page, posts_to
from personas.access import playing_persona
from rolls.dice import roll_mode_of
from toolkit.forms import KeyField, LineField, WholeNumberField
from toolkit.refusals import cleaned, obstacle

from ..library.house_rules import HouseRules
from ..library.library import Library
from ..sheet.sheet import sheet_of
from . import myth_points, pinned_edges, skill_tests
from .dice_pools import Choice, plan_for


class ChoiceForm(forms.Form):
    test = KeyField(label="Skill", max_length=400)
    rolls_on = LineField(label="Attribute", max_length=20, required=False)
    specialization = KeyField(max_length=60, required=False)
    difficulty = WholeNumberField(*HouseRules.difficulty_limits, required=False)


def _choice(data: QueryDict) -> Choice:
    return Choice(**cleaned(ChoiceForm(data)))


@seated
@posts_to(skill_tests.roll, choice=_choice, mode=roll_mode_of)
def roll(request: HttpRequest, seat: Seat, persona_id: int) -> HttpResponse:
    """The options and their odds."""
    persona, choice = playing_persona(seat, persona_id), _choice(request.GET)
    plan, rules = plan_for(sheet_of(persona), seat, choice), Library(seat.campaign).rules
    return page(
        request, seat, "games/geoza/options.html", persona=persona, choice=choice, plan=plan, rules=rules
    )


@seated
def other_skills(request: HttpRequest, seat: Seat, persona_id: int) -> HttpResponse:
    persona = playing_persona(seat, persona_id)
    skills = sheet_of(persona).other_skills(seat)
    return page(request, seat, "games/geoza/other_skills.html", persona=persona, skills=skills)


@seated
@posts_to(myth_points.buy_myth)
def buy_myth(request: HttpRequest, seat: Seat, persona_id: int) -> HttpResponse:
    persona = playing_persona(seat, persona_id)
    no_purchase = obstacle(myth_points.require_purchase, persona)
    return page(request, seat, "games/geoza/buy_myth.html", persona=persona, no_purchase=no_purchase)


_STORY = LineField(max_length=300, error_messages={"required": "Write a line first."})
_EDGE = LineField(max_length=20, required=False)
pin = seated(act_view(pinned_edges.pin, test=ChoiceForm.base_fields["test"], edge=_EDGE))
spend = seated(
    act_view(myth_points.spend_myth, points=WholeNumberField(1, 99), already_spent=WholeNumberField(0, 99))
)
story = seated(act_view(myth_points.tell_story, story=_STORY))
