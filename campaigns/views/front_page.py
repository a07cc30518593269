"""The list of one's campaigns, and starting another."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from toolkit.forms import LineField

from ..access import seats_of, user_of
from ..deleting_campaigns import UNDO_TIME, seats_that_can_undelete
from ..founding import found_campaign
from ..games import GAMES
from ..responses import key_of


class CampaignForm(forms.Form):
    name = LineField(label="Campaign name", max_length=80)
    game = forms.ChoiceField(
        choices=lambda: [(key, game.title) for key, game in GAMES.items()],
        initial=lambda: next(iter(GAMES)),
        widget=forms.RadioSelect,
    )


@never_cache
def front_page(request: HttpRequest) -> HttpResponse:
    form = CampaignForm(request.POST or None)
    if form.is_bound:
        user_of(request).require_may_found()
    if form.is_valid():
        name, game = form.cleaned_data["name"], GAMES[form.cleaned_data["game"]]
        seat = found_campaign(user_of(request), name, game, key=key_of(request)[:64])
        return redirect(seat.campaign.url("invite"))
    seats = list(seats_of(request.user).select_related("campaign").order_by("campaign__archived", "-pk"))
    deleted = seats_that_can_undelete(user_of(request)).order_by("campaign__deleted_at")
    context = {"seats": seats, "form": form, "deleted": deleted, "undo_time": UNDO_TIME}
    return render(request, "campaigns/front_page.html", context, status=422 if form.errors else 200)
