"""The health check, and what is shown when something goes wrong."""

from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse

from ..models import Campaign
from ..responses import notice


@login_not_required
def health(request: HttpRequest) -> HttpResponse:
    try:
        Campaign.objects.exists()
    except DatabaseError:
        return HttpResponse("The database does not answer.", content_type="text/plain", status=503)
    return HttpResponse("ok", content_type="text/plain")


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return notice(request, "Not understood", "That request was too large or malformed. Nothing changed.", 400)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return notice(request, "Not found", "There is nothing here, or it is not yours to see.", 404)


def server_error(request: HttpRequest) -> HttpResponse:
    return notice(request, "Something broke", "The server could not finish that. Try again.", 500)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    text = "That page was out of date, or cookies are off. Nothing changed. Reload it and try again."
    return notice(request, "Try again", text, 403)


def locked_out(request: HttpRequest, *_: object) -> HttpResponse:
    text = "Too many wrong passwords for that name. Wait 15 minutes, or use a link from a signed-in device."
    return notice(request, "Too many tries", text, 429)
