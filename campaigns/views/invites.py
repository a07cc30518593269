"""Showing an invite, and answering one."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from toolkit import throttles
from toolkit.addresses import shareable_urls
from toolkit.refusals import Refusal

from .. import seating
from ..access import View, guide_only, seats_of, user_of
from ..account_forms import NewAccountForm, create_account
from ..current_user import sign_in_as
from ..imported_seats import waiting_seats
from ..models import Invite, Seat
from ..repeated_forms import once
from ..responses import act_view, notice, page


@guide_only
def invite(request: HttpRequest, seat: Seat) -> HttpResponse:
    if not seat.manages:
        raise Refusal("This campaign is archived, so nobody can join it. Take it up again on its Seats page.")
    path = reverse("join", args=[seat.campaign.invites.get(replaced=False).token])
    return page(request, seat, "campaigns/invite.html", path=path, sites=shareable_urls(request))


_REPLACED = "The old link no longer works. Those who have joined keep their seats."
replace_invite = guide_only(act_view(seating.replace_invite, "invite", _REPLACED))


@login_not_required
@never_cache
def join(request: HttpRequest, token: str) -> HttpResponseBase:
    # With an account, joining twice finds the same seat.
    view: View = _join if request.user.is_authenticated else once()(_join)
    return view(request, token=token)


def _join(request: HttpRequest, token: str) -> HttpResponse:
    invite = get_object_or_404(Invite.objects.select_related("campaign"), token=token)
    campaign = invite.campaign
    if invite.replaced:
        text = f"This invite was replaced. Ask your {campaign.game.guide} for the new link."
        return notice(request, "This invite was replaced", text, 410)
    if campaign.deleted_at:
        return notice(request, "This campaign was deleted", "Nobody can join it now.", 410)
    if seats_of(request.user).filter(campaign=campaign).exists():
        return redirect(campaign.url("table"))
    if campaign.archived:
        return notice(request, "This campaign is archived", "Nobody can join it now.", 410)
    form = NewAccountForm(request.POST or None)
    if request.method == "POST":
        if not request.user.is_authenticated and form.is_valid():
            if not throttles.NEW_ACCOUNTS.allows((token, throttles.client_address(request))):
                text = (
                    f"Wait 2 minutes and try again, or ask your {campaign.game.guide} to replace the invite."
                )
                return notice(request, "Too many new accounts from here", text, 429)
            if newcomer := create_account(form):
                sign_in_as(request, newcomer)
        if request.user.is_authenticated:
            seating.take_seat(campaign, user_of(request))
            return redirect(campaign.url("table"))
    waiting = waiting_seats().filter(campaign=campaign).exists()
    role = seating.role_on_joining(campaign, user_of(request)) if request.user.is_authenticated else None
    context = {"form": form, "invited_to": campaign, "has_waiting_seats": waiting, "role": role}
    return render(request, "campaigns/join.html", context, status=422 if form.is_bound else 200)
