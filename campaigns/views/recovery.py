"""Getting back into an account. An account spans campaigns, so this is for the site's owner, not a guide."""

from datetime import timedelta

from axes.utils import reset as forget_failed_sign_ins
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from toolkit.addresses import shareable_urls

from .. import feed
from ..access import owner_only
from ..account_forms import NewPasswordForm
from ..acts import writing
from ..current_user import sign_in_as
from ..models import SignInLink, User
from ..repeated_forms import link_token, once
from ..responses import notice
from .owner import found_among, other_accounts

RECOVERY_HOURS = 24


def _recoverable() -> QuerySet[User]:
    """An owner's own link comes from the command line, or a device left signed in could take the site."""
    return other_accounts().exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX)


@owner_only
@never_cache
def people(request: HttpRequest) -> HttpResponse:
    return render(request, "campaigns/accounts/people.html", found_among(request, _recoverable()))


@require_POST
@owner_only
@never_cache
def recovery_link(request: HttpRequest, user_id: int) -> HttpResponse:
    person, lasts = get_object_or_404(_recoverable(), pk=user_id), timedelta(hours=RECOVERY_HOURS)
    token = link_token(request, lambda token: SignInLink.objects.issue_recovery(person, lasts, token))
    if not SignInLink.objects.valid_for_recovery(token).exists():
        text = f"The link for {person} was used, replaced or has expired. You can make another under Account."
        return notice(request, "That link no longer works", text, 410)
    path = reverse("recover", args=[token])
    context = {"person": person, "path": path, "sites": shareable_urls(request), "hours": RECOVERY_HOURS}
    return render(request, "campaigns/accounts/recovery_link.html", context)


@login_not_required
@never_cache
@once("Your password is set, and your other devices are signed out.")
def recover(request: HttpRequest, token: str) -> HttpResponse:
    links, form = SignInLink.objects.valid_for_recovery(token), NewPasswordForm(request.POST or None)
    link = links.select_related("user").first()
    if link and (person := link.user):
        if not form.is_valid():
            context = {"form": form, "person": person}
            return render(
                request, "campaigns/accounts/recover.html", context, status=422 if form.errors else 200
            )
        person.set_password(form.cleaned_data["password"])
        with writing():
            if was_unused := links.delete()[0]:
                person.save(update_fields=["password"])
                SignInLink.objects.filter(user=person).delete()
                forget_failed_sign_ins(username=person.folded_name)
        if was_unused:
            feed.check_sockets_of(person.pk)
            sign_in_as(request, person)
            return redirect("home")
    text = "It was used, replaced or has expired. Ask the site's owner for a new one."
    return notice(request, "This link no longer works", text, 410)
