"""Signing in and out, by password or by a link that works once."""

from datetime import timedelta

from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from toolkit.addresses import shareable_urls

from ..access import seats_of, user_of
from ..account_forms import SignInForm
from ..current_user import sign_in_as, sign_out_of
from ..models import SignInLink, User
from ..repeated_forms import link_token, once
from ..responses import notice

DEVICE_LINK_MINUTES = 15
_sign_in = LoginView.as_view(
    template_name="campaigns/accounts/sign_in.html",
    authentication_form=SignInForm,
    redirect_authenticated_user=True,
    extra_context={"has_owner": User.objects.filter(is_owner=True).exists},
)
sign_in = never_cache(once()(_sign_in))


@login_not_required
@require_POST
@never_cache
def sign_out(request: HttpRequest) -> HttpResponse:
    sign_out_of(request)
    return redirect("sign-in")


@login_not_required
@never_cache
@once()
def sign_in_link(request: HttpRequest, token: str) -> HttpResponse:
    link = SignInLink.objects.valid(token).select_related("user").first()
    if link and link.user:
        # Only the button uses the link up. Chat apps fetch links to preview them.
        if request.method != "POST":
            return render(request, "campaigns/accounts/link.html", {"person": link.user})
        if SignInLink.objects.valid(token).delete()[0]:
            sign_in_as(request, link.user)
            newest = seats_of(link.user).order_by("-pk").values_list("campaign_id", flat=True)
            campaign_id = link.campaign_id or newest.first()
            return redirect("table", campaign_id) if campaign_id else redirect("home")
    text = "It was used or has expired. Make a new one under Account on a signed-in device."
    return notice(request, "This link no longer works", text, 410)


@require_POST
@never_cache
def device_link(request: HttpRequest) -> HttpResponse:
    user, lasts = user_of(request), timedelta(minutes=DEVICE_LINK_MINUTES)
    token = link_token(request, lambda token: SignInLink.objects.issue(user, lasts, token=token))
    if not SignInLink.objects.valid(token).exists():
        text = "It was used or has expired. You can make another under Account."
        return notice(request, "That link no longer works", text, 410)
    path = reverse("sign-in-link", args=[token])
    context = {"path": path, "sites": shareable_urls(request), "minutes": DEVICE_LINK_MINUTES}
    return render(request, "campaigns/accounts/device.html", context)
