"""One's own account."""

from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_not_required, login_required
from django.contrib.auth.forms import PasswordChangeForm
from django.core.validators import MaxLengthValidator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from toolkit import throttles

from .. import feed
from ..access import user_of
from ..account_forms import PASSWORD_LIMIT
from ..acts import writing
from ..models import SignInLink
from ..repeated_forms import once
from ..responses import notice


# The first try ends the sign-in that a second comes with, so that is asked for only after `once`.
@login_not_required
@never_cache
@once("Your password is changed, and your other devices are signed out.")
@login_required
def account(request: HttpRequest) -> HttpResponse:
    form = PasswordChangeForm(user_of(request), request.POST or None)
    form.fields["old_password"].widget.attrs.pop("autofocus")
    form.fields["new_password1"].help_text = "At least 8 characters."
    form.fields["new_password1"].validators.append(MaxLengthValidator(PASSWORD_LIMIT))
    if form.is_bound and not throttles.PASSWORD_CHANGES.allows(throttles.person_of(request.session)):
        return notice(
            request, "Too many tries", "Your password is unchanged. Wait 2 minutes and try again.", 429
        )
    if form.is_valid():
        user = form.save(commit=False)
        with writing():
            user.save(update_fields=["password"])
            # Whoever knew the old password could have made themselves a link.
            SignInLink.objects.filter(user=user).delete()
        feed.check_sockets_of(user.pk)
        update_session_auth_hash(request, user)
        return redirect("account")
    return render(
        request, "campaigns/accounts/account.html", {"form": form}, status=422 if form.errors else 200
    )
