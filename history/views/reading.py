"""What stands in for a page while a worker reads a long log."""

from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponseBase

from campaigns.access import View
from campaigns.models import Seat
from campaigns.responses import page

from ..index import StillReading


def once_the_log_is_read(view: View) -> View:
    """The stand-in asks for the page again until it comes."""

    @wraps(view)
    def or_stand_in(request: HttpRequest, seat: Seat, **kwargs: Any) -> HttpResponseBase:
        try:
            return view(request, seat, **kwargs)
        except StillReading:
            return page(request, seat, "history/reading.html", status=202)

    return or_stand_in
