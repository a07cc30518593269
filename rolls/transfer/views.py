"""Downloading a campaign's file, and importing one."""

import threading
from io import BytesIO

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.http import require_POST

from campaigns.access import guide_only, user_of
from campaigns.files.formats import CAMPAIGN
from campaigns.files.web import download, uploaded
from campaigns.models import Seat
from campaigns.refusals import Refusal
from campaigns.responses import go_to, key_of

from . import exporting, importing

_importer = threading.Lock()


@guide_only
def export_campaign(request: HttpRequest, seat: Seat) -> HttpResponse:
    file = BytesIO()
    exporting.export_campaign(seat, file)
    return download(file.getvalue(), f"{seat.campaign} {timezone.now():%Y-%m-%d}", CAMPAIGN.key)


@require_POST
def import_campaign(request: HttpRequest) -> HttpResponse:
    user_of(request).require_may_found()
    file = uploaded(request, CAMPAIGN, importing.MEGABYTES, importing.IF_LARGER)
    # One at a time, as each takes a core from the tables in play.
    if not _importer.acquire(blocking=False):
        raise Refusal("Another import is under way. Try again in a minute.")
    try:
        seat = importing.import_campaign(file, user_of(request), key=key_of(request)[:64])
    finally:
        _importer.release()
    messages.success(request, f"{seat.campaign} is imported.")
    return go_to(request, seat.campaign.url("seats"))
