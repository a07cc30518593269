"""The page of seats, and the campaign's own settings."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from toolkit.forms import LineField
from toolkit.refusals import cleaned, obstacle
from toolkit.web import path_to

from .. import seating
from ..access import guide_only, seated
from ..deleting_campaigns import UNDO_TIME
from ..models import Seat
from ..repeated_forms import once
from ..responses import go_to, key_of, page


class RoleForm(forms.Form):
    role = forms.ChoiceField(choices=Seat.Role.choices)


class NameForm(forms.Form):
    name = LineField(max_length=80)


@seated
def seats(request: HttpRequest, seat: Seat) -> HttpResponse:
    present = seat.campaign.seats.present().select_related("user").order_by("pk")
    return page(
        request,
        seat,
        "campaigns/seats.html",
        seats=present,
        heirs=[other for other in present if not obstacle(seating.require_heir, other, seat)],
        obstacle_to_stepping_down=obstacle(seating.require_another_guide, seat),
        obstacle_to_archiving=obstacle(seating.require_archivable, seat.campaign),
        undo_days=UNDO_TIME.days,
    )


# These two ask for a guide in the act. Whoever repeats one may no longer be a guide, because of it.
@require_POST
@seated
def set_role(request: HttpRequest, seat: Seat, seat_id: int) -> HttpResponse:
    seating.set_role(seat, key_of(request), seat_id, **cleaned(RoleForm(request.POST)))
    return go_to(request, seat.campaign.url("seats"))


@require_POST
@seated
def hand_over(request: HttpRequest, seat: Seat, seat_id: int) -> HttpResponse:
    seating.hand_over(seat, key_of(request), seat_id)
    return go_to(request, seat.campaign.url("seats"))


@require_POST
@guide_only
def remove(request: HttpRequest, seat: Seat, seat_id: int) -> HttpResponse:
    seating.remove(seat, key_of(request), seat_id)
    messages.success(request, "They are removed, and the invite link is replaced.")
    return go_to(request, seat.campaign.url("seats"))


@require_POST
@once()
@seated
def leave(request: HttpRequest, seat: Seat) -> HttpResponse:
    seating.leave(seat, key_of(request))
    return go_to(request, path_to("home"))


@require_POST
@guide_only
def archive(request: HttpRequest, seat: Seat) -> HttpResponse:
    seating.set_archived(seat, key_of(request), "restore" not in request.POST)
    return go_to(request, seat.campaign.url("seats"))


@require_POST
@guide_only
def rename(request: HttpRequest, seat: Seat) -> HttpResponse:
    seating.rename_campaign(seat, key_of(request), **cleaned(NameForm(request.POST)))
    return go_to(request, seat.campaign.url("seats"))
