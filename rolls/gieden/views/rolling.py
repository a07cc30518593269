"""A GET shows a roll's options and odds, and rolls nothing. A POST rolls."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.access import seated
from campaigns.models import Seat
from campaigns.refusals import Refusal, cleaned
from campaigns.responses import key_of, page, table_update
from personas.access import playing_persona
from personas.gieden.library import rules_of, skills_of
from personas.models import Persona

from ...dice import manner_of
from ...fights.order import order_of
from .. import acts, blows, exertion, magic
from ..forms import AimForm, CastForm, ChoiceForm
from ..plans import Choice, Plan, condition_of, plan_cast, plan_check, plan_determination, plan_for


def _options(
    request: HttpRequest, seat: Seat, persona: Persona, choice: Choice, template: str, **more: object
) -> HttpResponse:
    skills = skills_of(seat.campaign).offered_to(seat) | persona.build.skills
    plan, rules = plan_for(persona, seat, choice), rules_of(seat.campaign)
    return page(
        request,
        seat,
        template,
        200,
        persona=persona,
        choice=choice,
        plan=plan,
        rules=rules,
        skills=skills,
        **more,
    )


def _fixed_roll(request: HttpRequest, seat: Seat, persona: Persona, plan: Plan) -> HttpResponse:
    return page(request, seat, "gieden/fixed_roll.html", persona=persona, plan=plan)


@seated
def roll(request: HttpRequest, seat: Seat, persona_id: int) -> HttpResponse:
    if request.method == "POST":
        choice = Choice(**cleaned(ChoiceForm(request.POST)))
        return table_update(acts.roll(seat, key_of(request), persona_id, choice, manner_of(request.POST)))
    persona = playing_persona(seat, persona_id)
    return _options(request, seat, persona, Choice(**cleaned(ChoiceForm(request.GET))), "gieden/options.html")


@seated
def attack(request: HttpRequest, seat: Seat, persona_id: int) -> HttpResponse:
    data = request.POST if request.method == "POST" else request.GET
    choice, aim = Choice(**cleaned(ChoiceForm(data))), blows.Aim(**cleaned(AimForm(data)))
    if request.method == "POST":
        return table_update(blows.attack(seat, key_of(request), persona_id, choice, aim, manner_of(data)))
    persona, order = playing_persona(seat, persona_id), order_of(seat.campaign)
    blows.target_of(seat, persona, aim)
    near = (
        [fighter.persona for fighter in order.seen_by(seat)]
        if order
        else blows.targets_for(seat).order_by("pk")
    )
    # The other side comes first.
    targets = sorted(
        (each for each in near if each != persona), key=lambda each: each.is_npc == persona.is_npc
    )
    return _options(
        request, seat, persona, blows.usual_attack(choice), "gieden/attack.html", aim=aim, targets=targets
    )


@seated
def dodge(request: HttpRequest, seat: Seat, persona_id: int, number: int) -> HttpResponse:
    if request.method == "POST":
        return table_update(blows.dodge(seat, key_of(request), persona_id, number, manner_of(request.POST)))
    persona = playing_persona(seat, persona_id)
    return _fixed_roll(request, seat, persona, blows.blow_at(seat, persona, number).dodge_plan(persona))


@require_POST
@seated
def take_hit(request: HttpRequest, seat: Seat, persona_id: int, number: int) -> HttpResponse:
    return table_update(blows.take_hit(seat, key_of(request), persona_id, number))


@seated
def check(request: HttpRequest, seat: Seat, persona_id: int) -> HttpResponse:
    if request.method == "POST":
        return table_update(exertion.check(seat, key_of(request), persona_id, manner_of(request.POST)))
    persona = playing_persona(seat, persona_id)
    return _fixed_roll(request, seat, persona, plan_check(condition_of(persona)))


@seated
def face_risk(request: HttpRequest, seat: Seat, persona_id: int) -> HttpResponse:
    if request.method == "POST":
        return table_update(magic.face_risk(seat, key_of(request), persona_id, manner_of(request.POST)))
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
        manner = manner_of(request.POST)
        return table_update(magic.cast(seat, key_of(request), persona_id, manner=manner, **asked))
    persona = playing_persona(seat, persona_id)
    shared = {"persona": persona, "plan": plan_cast(condition_of(persona), discipline)}
    if rank:
        price = magic.price_of(persona, seat.campaign, discipline, rank)
        return page(request, seat, "gieden/cast.html", 200, price=price, **shared)
    prices = magic.prices_of(persona, seat.campaign, discipline)
    return page(request, seat, "gieden/ranks.html", 200, prices=prices, **shared)
