"""Importing a shelf from a spreadsheet, and exporting it as one."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.http import content_disposition_header

from campaigns.access import guide_only, seated
from campaigns.models import Seat
from campaigns.responses import key_of, page
from toolkit.refusals import Refusal

from ..hooks import shelf_of
from ..library import require_room
from ..shelves import Shelf
from ..spreadsheets import exporting, limits
from ..spreadsheets.files import Source, source_from
from ..spreadsheets.importing import import_items
from ..spreadsheets.rows_to_items import preview_of
from .differences import DifferenceCheck

FORMATS = {
    "csv": (exporting.as_csv, "text/csv; charset=utf-8"),
    "xlsx": (exporting.as_xlsx, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
}


def _shelf_with_columns(seat: Seat, slug: str) -> Shelf:
    shelf = shelf_of(seat.campaign, slug)
    if not shelf.columns:
        raise Http404
    return shelf


@guide_only
def import_shelf(request: HttpRequest, seat: Seat, slug: str) -> HttpResponse:
    """A file comes back as text in the box, so a problem row can be mended there and nothing is stored."""
    shelf, campaign = _shelf_with_columns(seat, slug), seat.campaign
    source, preview, refusal = Source(request.POST.get("text", "")), None, ""
    upload = request.FILES.get("file")
    if "confirm" in request.POST and not upload:
        check = DifferenceCheck(seat)
        try:
            receipt = import_items(seat, key_of(request), shelf, source.text, request.POST["confirm"])
        except Refusal as error:
            refusal = str(error)
            campaign.refresh_from_db()
        else:
            messages.success(request, receipt.entry.text)
            return check.onward(request, campaign.url("shelf", slug))
    if request.method == "POST":
        try:
            if upload:
                limits.require_size(upload.size or 0)
                source = source_from(upload.read(), shelf)
            found = preview_of(source.text, shelf, campaign)
            require_room(shelf, len(shelf.contents(campaign).all) + len(found.new))
            preview = found
        except Refusal as error:
            refusal = str(error)
    status = 422 if refusal or (preview and preview.problems) else 200
    context = {"shelf": shelf, "source": source, "preview": preview, "refusal": refusal, "limits": limits}
    return page(request, seat, "personas/library/import.html", status, **context)


@seated
def export_shelf(request: HttpRequest, seat: Seat, slug: str, suffix: str) -> HttpResponse:
    shelf = _shelf_with_columns(seat, slug)
    if suffix not in FORMATS:
        raise Http404
    write, content_type = FORMATS[suffix]
    headers = {"Content-Disposition": content_disposition_header(True, f"{slug}.{suffix}")}
    return HttpResponse(write(shelf, seat), content_type=content_type, headers=headers)
