"""The few shapes of answer that views give."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from toolkit.refusals import cleaned

from .access import View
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


def act_view(
    perform: Callable[..., Receipt],
    then: str | Callable[[Seat, Receipt], str] = "",
    message: str = "",
    **arguments: forms.Field | Callable[[QueryDict], object],
) -> Callable[..., HttpResponse]:
    """A view that only makes an act, with the ids in its address and then these arguments from the POST.

    `then` is the page to go to, by name or as a function. Without one, the answer updates the table.
    """
    fields = {name: each for name, each in arguments.items() if isinstance(each, forms.Field)}
    readers = {name: each for name, each in arguments.items() if not isinstance(each, forms.Field)}
    form = type("ActForm", (forms.Form,), fields)

    @require_POST
    def view(request: HttpRequest, seat: Seat, **ids: int) -> HttpResponse:
        values = cleaned(form(request.POST)) | {name: read(request.POST) for name, read in readers.items()}
        receipt = perform(seat, key_of(request), *ids.values(), **values)
        messages.success(request, message)
        if not then:
            return table_update(receipt)
        return go_to(request, seat.campaign.url(then) if isinstance(then, str) else then(seat, receipt))

    return view


def posts_to(perform: Callable[..., Receipt], then: str = "", **arguments: Any) -> Callable[[View], View]:
    """The decorated view draws a form on a GET. A POST of that form goes to an `act_view`."""
    post = act_view(perform, then, "", **arguments)

    def decorate(get: View) -> View:
        return wraps(get)(
            lambda request, *args, **ids: (post if request.method == "POST" else get)(request, *args, **ids)
        )

    return decorate
