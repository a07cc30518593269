"""A GET shows a roll's options and odds, and rolls nothing. A POST rolls."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.access import seated
from campaigns.models import Seat
from campaigns.responses import key_of, page, table_update
from personas.access import playing_persona
from personas.models import Persona
from rolls.dice import roll_mode_of
from toolkit.refusals import Refusal, cleaned

from ...library.library import skills_of
from ...sheet.sheet import sheet_of
from .. import aims, attacks, exertion, magic, skill_rolls
from ..forms import AimForm, CastForm, ChoiceForm
from ..plans import Choice, Plan, condition_of, plan_cast, plan_check, plan_determination, plan_for


def _options(
    request: HttpRequest, seat: Seat, template: str, persona: Persona, choice: Choice, plan: Plan, **more: Any
) -> HttpResponse:
    skills = skills_of(seat.campaign).offered_to(seat) | sheet_of(persona).build.skills
    return page(request, seat, template, persona=persona, choice=choice, plan=plan, skills=skills, **more)


def _fixed_roll(request: HttpRequest, seat: Seat, persona: Persona, plan: Plan) -> HttpResponse:
    return page(request, seat, "games/gieden/fixed_roll.html", persona=persona, plan=plan)


@seated
def roll(request: HttpRequest, seat: Seat, persona_id: int) -> HttpResponse:
    if request.method == "POST":
        choice = Choice(**cleaned(ChoiceForm(request.POST)))
        return table_update(
            skill_rolls.roll(seat, key_of(request), persona_id, choice, roll_mode_of(request.POST))
        )
    persona, choice = playing_persona(seat, persona_id), Choice(**cleaned(ChoiceForm(request.GET)))
    return _options(
        request, seat, "games/gieden/options.html", persona, choice, plan_for(persona, seat, choice)
    )


@seated
def attack(request: HttpRequest, seat: Seat, persona_id: int) -> HttpResponse:
    data = request.POST if request.method == "POST" else request.GET
    choice, aim = Choice(**cleaned(ChoiceForm(data))), aims.Aim(**cleaned(AimForm(data)))
    if request.method == "POST":
        return table_update(
            attacks.attack(seat, key_of(request), persona_id, choice, aim, roll_mode_of(data))
        )
    persona = playing_persona(seat, persona_id)
    targets = aims.targets_for(seat, persona)
    if "target" in data:
        aims.target_of(seat, persona, aim)
    else:
        choice, aim = aims.first_offer(persona, choice, targets)
    plan = plan_for(persona, seat, aims.usual_attack(choice))
    return _options(
        request,
        seat,
        "games/gieden/attack.html",
        persona,
        choice,
        plan,
        aim=aim.filled_from(plan),
        targets=targets,
    )


@seated
def dodge(request: HttpRequest, seat: Seat, persona_id: int, number: int) -> HttpResponse:
    if request.method == "POST":
        return table_update(
            attacks.dodge(seat, key_of(request), persona_id, number, roll_mode_of(request.POST))
        )
    persona = playing_persona(seat, persona_id)
    return _fixed_roll(request, seat, persona, attacks.blow_at(seat, persona, number).dodge_plan(persona))


@require_POST
@seated
def take_hit(request: HttpRequest, seat: Seat, persona_id: int, number: int) -> HttpResponse:
    return table_update(attacks.take_hit(seat, key_of(request), persona_id, number))


@seated
def check(request: HttpRequest, seat: Seat, persona_id: int) -> HttpResponse:
    if request.method == "POST":
        return table_update(exertion.check(seat, key_of(request), persona_id, roll_mode_of(request.POST)))
    persona = playing_persona(seat, persona_id)
    return _fixed_roll(request, seat, persona, plan_check(condition_of(persona)))


@seated
def face_risk(request: HttpRequest, seat: Seat, persona_id: int) -> HttpResponse:
    if request.method == "POST":
        return table_update(magic.face_risk(seat, key_of(request), persona_id, roll_mode_of(request.POST)))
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
