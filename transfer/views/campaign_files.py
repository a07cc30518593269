"""Downloading a campaign's file or one's own part of it, and importing a campaign."""

import threading
from functools import partial

from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaigns.access import guide_only, user_of
from campaigns.models import Seat
from campaigns.responses import go_to, key_of
from toolkit.downloads import download_archive
from toolkit.refusals import Refusal

from .. import personal_export
from ..campaign_files import exporting, importing
from ..files.formats import CAMPAIGN
from ..files.web import uploaded

_importer = threading.Lock()


@guide_only
def export_campaign(request: HttpRequest, seat: Seat) -> FileResponse:
    name = f"{seat.campaign} {timezone.localdate()}"
    return download_archive(request, partial(exporting.export_campaign, seat), name, CAMPAIGN.key)


@never_cache
def downloads(request: HttpRequest) -> HttpResponse:
    held = user_of(request).seats.select_related("campaign").order_by("-pk")
    seats = [(seat, personal_export.campaign_as_known_to(seat)) for seat in held]
    return render(request, "transfer/downloads.html", {"seats": seats})


@never_cache
def download_own(request: HttpRequest, seat_id: int) -> FileResponse:
    """Not under the campaign's address, where a seat that was left opens nothing and a guide borrows any."""
    seat = get_object_or_404(user_of(request).seats.select_related("campaign"), pk=seat_id)
    name = f"{seat} {seat.campaign.game.title if seat.left_at else seat.campaign} {timezone.localdate()}"
    return download_archive(request, partial(personal_export.write_own_download, seat), name, "zip")


@require_POST
def import_campaign(request: HttpRequest) -> HttpResponse:
    user_of(request).require_may_found()
    file = uploaded(request, CAMPAIGN)
    # One at a time, as each takes a core from the tables in play.
    if not _importer.acquire(blocking=False):
        raise Refusal("Another import is under way. Try again in a minute.")
    try:
        seat = importing.import_campaign(file, user_of(request), key=key_of(request)[:64])
    finally:
        _importer.release()
    messages.success(request, f"{seat.campaign} is imported.")
    return go_to(request, seat.campaign.url("seats"))
