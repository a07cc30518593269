"""Deleting a campaign, bringing it back, and deleting one's account."""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required, login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from toolkit import throttles
from toolkit.web import path_to

from .. import deleting_accounts, deleting_campaigns
from ..access import guide_only, user_of
from ..account_forms import ProofForm
from ..current_user import sign_out_of
from ..models import Seat
from ..repeated_forms import once
from ..responses import go_to, key_of, notice


@require_POST
@once()
@guide_only
def delete_campaign(request: HttpRequest, seat: Seat) -> HttpResponse:
    deleting_campaigns.delete_campaign(seat, key_of(request), request.POST.get("name", ""))
    days = deleting_campaigns.UNDO_TIME.days
    messages.success(request, f"{seat.campaign} is deleted. You can bring it back from here for {days} days.")
    return go_to(request, path_to("home"))


@require_POST
@once()
def undelete_campaign(request: HttpRequest, deleted_id: int) -> HttpResponse:
    seat = get_object_or_404(
        deleting_campaigns.seats_that_can_undelete(user_of(request)), campaign=deleted_id
    )
    deleting_campaigns.undelete_campaign(seat, key_of(request))
    return go_to(request, seat.campaign.url("table"))


@login_not_required
@never_cache
@once("Your account is deleted. Your rolls and sheets stay with your tables.")
@login_required
def delete_account(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    form = ProofForm(user, request.POST or None)
    if form.is_bound and not throttles.PASSWORD_CHANGES.allows(throttles.person_of(request.session)):
        return notice(request, "Too many tries", "Nothing was deleted. Wait 2 minutes and try again.", 429)
    if form.is_valid():
        deleting_accounts.delete_account(user)
        sign_out_of(request)
        return go_to(request, path_to("sign-in"))
    context = {"form": form, "obstacle": deleting_accounts.obstacle_to_deleting(user)}
    return render(request, "campaigns/accounts/delete.html", context, status=422 if form.errors else 200)
