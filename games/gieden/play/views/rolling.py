"""A GET shows a roll's options and odds, and rolls nothing. A POST rolls."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict

from campaigns.access import seated
from campaigns.models import Seat
from campaigns.responses import act_view, key_of, page, posts_to, table_update
from personas.access import playing_persona
from personas.models import Persona
from rolls.dice import roll_mode_of
from rulebook import gieden
from toolkit.forms import IdField, KeyField, WholeNumberField
from toolkit.refusals import Refusal, cleaned

from ...builder.edits import one_of
from ...library.house_rules import HouseRules
from ...library.library import skills_of
from ...sheet.sheet import sheet_of
from .. import attacks, exertion, magic, skill_rolls, targeting
from ..dice_pools import Choice, Plan, condition_of, plan_cast, plan_check, plan_determination, plan_for


class ChoiceForm(forms.Form):
    test = KeyField(label="What to roll", max_length=300)
    stat = one_of(*gieden.GROUP_OF, label="Stat", required=False)
    difficulty = WholeNumberField(*HouseRules.difficulty_limits, required=False)

    def clean_stat(self) -> str:
        """A Stat that was chosen for one skill does not carry over to the next that is picked."""
        stat: str = self.cleaned_data["stat"]
        return stat if self.data.get("stat_for") in (None, self.data.get("test")) else ""


class AimForm(forms.Form):
    target = IdField(required=False)
    rate = one_of(*map(str, gieden.RATES), label="Damage", required=False)
    dodge_difficulty = WholeNumberField(*HouseRules.difficulty_limits, required=False)


class CastForm(forms.Form):
    discipline = one_of(*gieden.DISCIPLINES, label="Discipline")
    rank = WholeNumberField(1, gieden.MOST_DOTS, required=False)
    warned = forms.BooleanField(required=False)


def _choice(data: QueryDict) -> Choice:
    return Choice(**cleaned(ChoiceForm(data)))


def _aim(data: QueryDict) -> targeting.Aim:
    return targeting.Aim(**cleaned(AimForm(data)))


def _options(
    request: HttpRequest, seat: Seat, template: str, persona: Persona, choice: Choice, plan: Plan, **more: Any
) -> HttpResponse:
    skills = skills_of(seat.campaign).offered_to(seat) | sheet_of(persona).build.skills
    return page(request, seat, template, persona=persona, choice=choice, plan=plan, skills=skills, **more)


def _fixed_roll(request: HttpRequest, seat: Seat, persona: Persona, plan: Plan) -> HttpResponse:
    return page(request, seat, "games/gieden/fixed_roll.html", persona=persona, plan=plan)


@seated
@posts_to(skill_rolls.roll, choice=_choice, mode=roll_mode_of)
def roll(request: HttpRequest, seat: Seat, persona_id: int) -> HttpResponse:
    persona, choice = playing_persona(seat, persona_id), _choice(request.GET)
    plan = plan_for(persona, seat, choice)
    return _options(request, seat, "games/gieden/options.html", persona, choice, plan)


@seated
@posts_to(attacks.attack, choice=_choice, aim=_aim, mode=roll_mode_of)
def attack(request: HttpRequest, seat: Seat, persona_id: int) -> HttpResponse:
    choice, aim, persona = _choice(request.GET), _aim(request.GET), playing_persona(seat, persona_id)
    targets = targeting.targets_for(seat, persona)
    if "target" in request.GET:
        targeting.target_of(seat, persona, aim)
    else:
        choice, aim = targeting.first_offer(persona, choice, targets)
    plan = plan_for(persona, seat, targeting.usual_attack(choice))
    aiming = {"aim": aim.filled_from(plan), "targets": targets}
    return _options(request, seat, "games/gieden/attack.html", persona, choice, plan, **aiming)


@seated
@posts_to(attacks.dodge, mode=roll_mode_of)
def dodge(request: HttpRequest, seat: Seat, persona_id: int, number: int) -> HttpResponse:
    persona = playing_persona(seat, persona_id)
    return _fixed_roll(request, seat, persona, attacks.blow_at(seat, persona, number).dodge_plan(persona))


@seated
@posts_to(exertion.check, mode=roll_mode_of)
def check(request: HttpRequest, seat: Seat, persona_id: int) -> HttpResponse:
    persona = playing_persona(seat, persona_id)
    return _fixed_roll(request, seat, persona, plan_check(condition_of(persona)))


@seated
@posts_to(magic.face_risk, mode=roll_mode_of)
def face_risk(request: HttpRequest, seat: Seat, persona_id: int) -> HttpResponse:
    persona = playing_persona(seat, persona_id)
    return _fixed_roll(request, seat, persona, plan_determination(condition_of(persona)))


@seated
def cast(request: HttpRequest, seat: Seat, persona_id: int) -> HttpResponse:
    """A GET with no rank offers the ranks. With one, it gives any warning, and takes physical dice."""
    asked = cleaned(CastForm(request.POST if request.method == "POST" else request.GET))
    discipline, rank = asked["discipline"], asked["rank"]
    if request.method == "POST":
        if not rank:
            raise Refusal("Choose a rank.")
        mode = roll_mode_of(request.POST)
        return table_update(magic.cast(seat, key_of(request), persona_id, mode=mode, **asked))
    persona = playing_persona(seat, persona_id)
    plan = plan_cast(condition_of(persona), discipline)
    if rank:
        price = magic.price_of(persona, seat.campaign, discipline, rank)
        return page(request, seat, "games/gieden/cast.html", persona=persona, plan=plan, price=price)
    prices = magic.prices_of(persona, seat.campaign, discipline)
    return page(request, seat, "games/gieden/ranks.html", plan=plan, prices=prices)


take_hit = seated(act_view(attacks.take_hit))
