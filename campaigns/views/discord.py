"""The guide's page for the campaign's webhook."""

from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse

from ..access import guide_only
from ..discord import connecting
from ..models import Seat, Webhook
from ..responses import act_view, is_htmx, page, posts_to


@guide_only
@posts_to(
    connecting.connect,
    then="discord",
    address=forms.CharField(max_length=400, required=False),
    posts_rolls=forms.BooleanField(required=False),
    posts_recaps=forms.BooleanField(required=False),
)
def discord(request: HttpRequest, seat: Seat) -> HttpResponse:
    webhook = Webhook.objects.filter(campaign=seat.campaign).first()
    return page(
        request,
        seat,
        "campaigns/discord_status.html" if is_htmx(request) else "campaigns/discord.html",
        webhook=webhook,
        waiting=webhook.waiting.count() if webhook else 0,
        allowed=bool(settings.DISCORD_URL),
    )


try_again = guide_only(act_view(connecting.try_again, then="discord"))
disconnect = guide_only(act_view(connecting.disconnect, then="discord"))
