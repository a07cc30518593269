"""Getting back into an account. An account spans campaigns, so this is for the site's owner, not a guide."""

from datetime import timedelta

from axes.utils import reset as forget_failed_sign_ins
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from .. import feed
from ..access import user_of
from ..acts import writing
from ..addresses import shareable_urls
from ..formats import folded
from ..forms import NewPasswordForm
from ..models import SignInLink, User
from ..responses import notice
from .accounts import sign_in_as

RECOVERY_HOURS = 24
PEOPLE_A_PAGE = 50


def _recoverable(request: HttpRequest) -> QuerySet[User]:
    """An owner's own link comes from the command line, or a device left signed in could take the site."""
    if not user_of(request).is_owner:
        raise Http404
    return User.objects.filter(is_owner=False).exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX)


@never_cache
def people(request: HttpRequest) -> HttpResponse:
    search = request.GET.get("search", "").replace("\0", "")[:40]
    found = _recoverable(request).filter(folded_name__contains=folded(search)).order_by("folded_name")
    context = {"people": Paginator(found, PEOPLE_A_PAGE).page(1), "search": search}
    return render(request, "accounts/people.html", context)


@require_POST
@never_cache
def recovery_link(request: HttpRequest, user_id: int) -> HttpResponse:
    person = get_object_or_404(_recoverable(request), pk=user_id)
    path = SignInLink.objects.issue_recovery(person, lasts=timedelta(hours=RECOVERY_HOURS))
    context = {"person": person, "path": path, "sites": shareable_urls(request), "hours": RECOVERY_HOURS}
    return render(request, "accounts/recovery_link.html", context)


@login_not_required
@never_cache
def recover(request: HttpRequest, token: str) -> HttpResponse:
    links, form = SignInLink.objects.valid_for_recovery(token), NewPasswordForm(request.POST or None)
    link = links.select_related("user").first()
    if link and (person := link.user):
        if not form.is_valid():
            context = {"form": form, "person": person}
            return render(request, "accounts/recover.html", context, status=422 if form.errors else 200)
        person.set_password(form.cleaned_data["password"])
        with writing():
            if was_unused := links.delete()[0]:
                person.save(update_fields=["password"])
                SignInLink.objects.filter(user=person).delete()
                forget_failed_sign_ins(username=person.folded_name)
        if was_unused:
            feed.check_sockets_of(person.pk)
            sign_in_as(request, person)
            messages.success(request, "Your password is set, and your other devices are signed out.")
            return redirect("home")
    text = "It was used, replaced or has expired. Ask the site's owner for a new one."
    return notice(request, "This link no longer works", text, 410)
