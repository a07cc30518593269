"""Becoming the site's owner, and its accounts and campaigns. Nothing here opens a campaign."""

from django import forms
from django.contrib.auth.decorators import login_not_required
from django.core.paginator import Paginator
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from toolkit import throttles
from toolkit.text import folded

from .. import deleting_accounts
from ..access import owner_only, user_of
from ..account_forms import NewAccountForm, ProofForm, create_account
from ..acts import writing
from ..current_user import sign_in_as
from ..models import Campaign, Seat, SignInLink, User
from ..repeated_forms import once
from ..responses import notice

A_PAGE = 50
NO_HEIR = "delete"


class EndingForm(ProofForm):
    """The owner's own password, and what becomes of each campaign that the person alone runs."""

    def __init__(self, request: HttpRequest, person: User) -> None:
        super().__init__(user_of(request), request.POST or None)
        self.seats = {
            f"heir_{seat.campaign_id}": seat for seat in deleting_accounts.seats_running_alone(person)
        }
        for name, seat in self.seats.items():
            heirs = [
                (str(heir.pk), f"Hand it over to {heir}") for heir in deleting_accounts.possible_heirs(seat)
            ]
            choices = [("", "Choose…"), *heirs, (NO_HEIR, "Delete it for good")]
            self.fields[name] = forms.ChoiceField(label=str(seat.campaign), choices=choices)

    def heirs(self) -> dict[int, int | None]:
        chosen = {seat.pk: self.cleaned_data[name] for name, seat in self.seats.items()}
        return {seat_id: None if heir == NO_HEIR else int(heir) for seat_id, heir in chosen.items()}


def other_accounts() -> QuerySet[User]:
    return User.objects.filter(is_owner=False, is_stand_in=False)


def found_among(request: HttpRequest, people: QuerySet[User]) -> dict[str, object]:
    """For a page that lists people, and finds one by name."""
    search = request.GET.get("search", "")[:40]
    found = people.filter(folded_name__contains=folded(search)).order_by("folded_name")
    return {"people": Paginator(found, A_PAGE).page(1), "search": search}


@owner_only
@never_cache
def accounts(request: HttpRequest) -> HttpResponse:
    return render(request, "campaigns/accounts/accounts.html", found_among(request, other_accounts()))


@require_POST
@owner_only
def allow_founding(request: HttpRequest, user_id: int) -> HttpResponse:
    person = get_object_or_404(other_accounts(), pk=user_id)
    person.is_founder = "allowed" in request.POST
    person.save(update_fields=["is_founder"])
    return render(request, "campaigns/accounts/founding.html", {"person": person})


@owner_only
@never_cache
@once("The account is ended. Its rolls and sheets stay with its tables.")
def end_account(request: HttpRequest, user_id: int) -> HttpResponse:
    person = get_object_or_404(other_accounts(), pk=user_id)
    form = EndingForm(request, person)
    if form.is_bound and not throttles.PASSWORD_CHANGES.allows(throttles.person_of(request.session)):
        return notice(request, "Too many tries", "Nothing was ended. Wait 2 minutes and try again.", 429)
    if form.is_valid():
        deleting_accounts.end_account(person, form.heirs())
        return redirect("site-accounts")
    context = {"form": form, "person": person}
    return render(request, "campaigns/accounts/end.html", context, status=422 if form.errors else 200)


@owner_only
@never_cache
def campaigns(request: HttpRequest) -> HttpResponse:
    seats = Prefetch("seats", Seat.objects.present().select_related("user").order_by("pk"))
    listed = Campaign.objects.prefetch_related(seats).order_by("-pk")
    context = {"campaigns": Paginator(listed, A_PAGE).get_page(request.GET.get("page"))}
    return render(request, "campaigns/accounts/campaigns.html", context)


@login_not_required
@never_cache
@once()
def claim(request: HttpRequest, token: str) -> HttpResponse:
    form = NewAccountForm(request.POST or None)
    with writing():
        link = SignInLink.objects.valid(token).filter(user=None).select_for_update().first()
        if not link or User.objects.filter(is_owner=True).exists():
            text = "It was used or has expired. If the site has no owner yet, restart it for a new link."
            return notice(request, "This link no longer works", text, 410)
        owner = create_account(form, is_owner=True) if form.is_valid() else None
        if not owner:
            return render(
                request, "campaigns/accounts/claim.html", {"form": form}, status=422 if form.errors else 200
            )
        SignInLink.objects.filter(user=None).delete()
    sign_in_as(request, owner)
    return redirect("home")
