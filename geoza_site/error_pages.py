"""The health check, and what is shown when something goes wrong."""

import sys

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.exceptions import SessionInterrupted
from django.core.exceptions import DisallowedHost, RequestDataTooBig
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse

from campaigns.access import Unseated
from campaigns.models import Campaign
from campaigns.repeated_forms import answer_again
from campaigns.responses import notice
from toolkit.outages import is_storage_failure


@login_not_required
def health(request: HttpRequest) -> HttpResponse:
    try:
        Campaign.objects.exists()
    except DatabaseError:
        return HttpResponse("The database does not answer.", content_type="text/plain", status=503)
    return HttpResponse("ok", content_type="text/plain")


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        text = f"This site is at {settings.GEOZA_URL}. A proxy in front of it must pass the Host header on."
    elif isinstance(exception, RequestDataTooBig):
        megabytes = settings.DATA_UPLOAD_MAX_MEMORY_SIZE / 2**20
        text = f"That is too much text to send: the limit is {megabytes} MB. Nothing changed."
    elif isinstance(exception, SessionInterrupted):
        text = "Your sign-in could not be saved. Reload the page to see where things stand."
    else:
        text = "That request was too large or malformed. Nothing changed."
    return notice(request, "Not understood", text, 400)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, Unseated):
        return notice(request, exception.title, exception.text, 404, "campaigns/unseated.html")
    text = (
        "There is nothing here that you can see. It may have been deleted or hidden, or the address may be"
        " cut short. To join a campaign, ask whoever runs it for the invite link."
    )
    return notice(request, "Not found", text, 404)


def server_error(request: HttpRequest) -> HttpResponse:
    # The page must not need the database, even for the name in its menu.
    request.user = AnonymousUser()
    error, writes = sys.exception(), getattr(request, "writes", None)
    if not (error and writes and is_storage_failure(error)):
        return notice(request, "Something broke", "The server could not finish that. Try again.", 500)
    if not writes.surely_stored_nothing(error):
        text = (
            "The database failed midway, so that may have been recorded. Try again: it cannot happen twice."
        )
        return notice(request, "The database failed", text, 503)
    text = (
        "Nothing was recorded: the server's database is not answering, or its disk is full. Try again soon."
    )
    response = notice(request, "The database failed", text, 503)
    response["Geoza-Recorded"] = "nothing"
    return response


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    # Signing in replaces the CSRF cookie, so a second tap can fail that check only because the first worked.
    if again := answer_again(request):
        return again
    text = "That page was out of date, or cookies are off. Nothing changed. Reload it and try again."
    return notice(request, "Try again", text, 403)


def locked_out(request: HttpRequest, *_: object) -> HttpResponse:
    text = "Too many wrong passwords for that name. Wait 15 minutes, or use a link from a signed-in device."
    return notice(request, "Too many tries", text, 429)
