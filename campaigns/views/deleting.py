"""Deleting a campaign, bringing it back, and deleting one's account."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required, login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from .. import deleting, throttles
from ..access import guide_only, user_of
from ..formats import folded
from ..models import Seat, User
from ..paths import path_to
from ..resending import once
from ..responses import go_to, key_of, notice
from ..signing_in import sign_out_of


class FarewellForm(forms.Form):
    """An account with no password, as the demo's are, types its name."""

    proof = forms.CharField(strip=False, max_length=200)

    def __init__(self, user: User, data: Any) -> None:
        super().__init__(data)
        self.user, field = user, self.fields["proof"]
        field.label = "Your password" if user.has_usable_password() else "Your name"
        if user.has_usable_password():
            field.widget = forms.PasswordInput({"autocomplete": "current-password"})

    def clean_proof(self) -> str:
        proof: str = self.cleaned_data["proof"]
        if self.user.has_usable_password():
            if not self.user.check_password(proof):
                raise forms.ValidationError("That is not your password.")
        elif folded(proof) != self.user.folded_name:
            raise forms.ValidationError("That is not your name.")
        return proof


@require_POST
@once()
@guide_only
def delete_campaign(request: HttpRequest, seat: Seat) -> HttpResponse:
    deleting.delete_campaign(seat, key_of(request), request.POST.get("name", ""))
    days = deleting.UNDO_TIME.days
    messages.success(request, f"{seat.campaign} is deleted. You can bring it back from here for {days} days.")
    return go_to(request, path_to("home"))


@require_POST
@once()
def undelete_campaign(request: HttpRequest, deleted_id: int) -> HttpResponse:
    seat = get_object_or_404(deleting.seats_that_can_undelete(user_of(request)), campaign=deleted_id)
    deleting.undelete_campaign(seat, key_of(request))
    return go_to(request, seat.campaign.url("table"))


@login_not_required
@never_cache
@once("Your account is deleted. Your rolls and sheets stay with your tables.")
@login_required
def delete_account(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    form = FarewellForm(user, request.POST or None)
    if form.is_bound and not throttles.PASSWORD_CHANGES.allows(throttles.person_of(request.session)):
        return notice(request, "Too many tries", "Nothing was deleted. Wait 2 minutes and try again.", 429)
    if form.is_valid():
        deleting.delete_account(user)
        sign_out_of(request)
        return go_to(request, path_to("sign-in"))
    context = {"form": form, "obstacle": deleting.obstacle_to_deleting(user)}
    return render(request, "accounts/delete.html", context, status=422 if form.errors else 200)
