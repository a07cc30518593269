"""Showing the link to an imported seat, and answering it."""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from toolkit.addresses import shareable_urls

from .. import imported_seats
from ..access import guide_only, seats_of, user_of
from ..account_forms import NewAccountForm, create_account
from ..current_user import sign_in_as
from ..models import Seat
from ..repeated_forms import once
from ..responses import go_to, key_of, notice, page


@guide_only
def seat_link(request: HttpRequest, seat: Seat, seat_id: int) -> HttpResponse:
    other = get_object_or_404(imported_seats.waiting_seats(), campaign=seat.campaign, pk=seat_id)
    path, sites = reverse("reclaim", args=[other.reclaim_token]), shareable_urls(request)
    return page(request, seat, "campaigns/seat_link.html", other=other, path=path, sites=sites)


@require_POST
@guide_only
def replace_seat_link(request: HttpRequest, seat: Seat, seat_id: int) -> HttpResponse:
    imported_seats.replace_link(seat, key_of(request), seat_id)
    messages.success(request, "The old link no longer works.")
    return go_to(request, seat.campaign.url("seat-link", seat_id))


@login_not_required
@never_cache
@once()
def reclaim(request: HttpRequest, token: str) -> HttpResponse:
    seat = imported_seats.waiting_seats().filter(reclaim_token=token, campaign__deleted_at=None).first()
    if not seat:
        text = "It was used or replaced. If you used it, the campaign is among yours. If not, ask again."
        return notice(request, "This link no longer works", text, 410)
    form = NewAccountForm(request.POST or None, initial={"name": seat.user.name})
    if request.method == "POST":
        if not request.user.is_authenticated and form.is_valid() and (newcomer := create_account(form)):
            sign_in_as(request, newcomer)
        if request.user.is_authenticated:
            imported_seats.reclaim(seat, user_of(request))
            return redirect(seat.campaign.url("table"))
    held = seats_of(request.user).filter(campaign=seat.campaign).first()
    obstacle = imported_seats.obstacle_to_reclaiming(seat, held)
    context = {"form": form, "waiting": seat, "held": held, "obstacle": obstacle}
    return render(request, "campaigns/reclaim.html", context, status=422 if form.is_bound else 200)
