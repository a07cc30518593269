"""The few shapes of answer that views give."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django_htmx.http import HttpResponseClientRedirect

from .acts import Receipt
from .models import Seat


def key_of(request: HttpRequest) -> str:
    return request.POST.get("key", "")


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def page(
    request: HttpRequest, seat: Seat, template: str, /, status: int = 200, **context: Any
) -> HttpResponse:
    """A page or fragment of a campaign."""
    shared = {"seat": seat, "campaign": seat.campaign, "game": seat.campaign.game}
    return render(request, template, shared | context, status=status)


def notice(
    request: HttpRequest, title: str, text: str, status: int, template: str = "notice.html"
) -> HttpResponse:
    """A sentence: bare for htmx, which sets it beside the control, and otherwise as a page."""
    if is_htmx(request):
        return HttpResponse(text, content_type="text/plain; charset=utf-8", status=status)
    return render(request, template, {"title": title, "text": text}, status=status)


def go_to(request: HttpRequest, path: str) -> HttpResponse:
    return HttpResponseClientRedirect(path) if is_htmx(request) else redirect(path)


def table_update(receipt: Receipt) -> HttpResponse:
    """The actor's table applies this itself, so play goes on without the socket."""
    return HttpResponse(receipt.update, headers={"Geoza-Update": "true"})
