"""The guide's page for the campaign's webhook."""

from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from toolkit.refusals import cleaned

from ..access import guide_only
from ..discord import connecting
from ..models import Seat, Webhook
from ..responses import go_to, is_htmx, key_of, page


class WebhookForm(forms.Form):
    address = forms.CharField(max_length=400, required=False)
    posts_rolls = forms.BooleanField(required=False)
    posts_recaps = forms.BooleanField(required=False)


@guide_only
def discord(request: HttpRequest, seat: Seat) -> HttpResponse:
    if request.method == "POST":
        connecting.connect(seat, key_of(request), **cleaned(WebhookForm(request.POST)))
        return go_to(request, seat.campaign.url("discord"))
    webhook = Webhook.objects.filter(campaign=seat.campaign).first()
    return page(
        request,
        seat,
        "campaigns/discord_status.html" if is_htmx(request) else "campaigns/discord.html",
        webhook=webhook,
        waiting=webhook.waiting.count() if webhook else 0,
        allowed=bool(settings.DISCORD_URL),
    )


@require_POST
@guide_only
def try_again(request: HttpRequest, seat: Seat) -> HttpResponse:
    connecting.try_again(seat, key_of(request))
    return go_to(request, seat.campaign.url("discord"))


@require_POST
@guide_only
def disconnect(request: HttpRequest, seat: Seat) -> HttpResponse:
    connecting.disconnect(seat, key_of(request))
    return go_to(request, seat.campaign.url("discord"))
