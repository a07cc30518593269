from collections.abc import Callable

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.db import connection
from django.http import HttpRequest, HttpResponse, HttpResponseBase

from . import throttles
from .outages import Writes
from .refusals import Refusal
from .responses import is_htmx, notice


class WatchWritesMiddleware:
    """Sets `request.writes`, from which the error page knows what it may promise."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        writes = vars(request)["writes"] = Writes()
        with connection.execute_wrapper(writes):
            return self.get_response(request)


class RateLimitMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        # This also loads the user in the request's own thread. Django draws a 404 in another,
        # which would keep its pooled connection for good.
        if request.user.is_authenticated and not throttles.REQUESTS.allows(
            throttles.person_of(request.session)
        ):
            text = (
                "Your devices are sending too many requests, so this one did nothing. Try again in a moment."
            )
            response = notice(request, "Too many requests", text, 429)
            response["Retry-After"] = "1"
            return response
        return self.get_response(request)


class SignInRequiredMiddleware(LoginRequiredMiddleware):
    def handle_no_permission(  # type: ignore[override]
        self, request: HttpRequest, view_func: Callable[..., HttpResponseBase]
    ) -> HttpResponse:
        # htmx would follow a redirect, and take the sign-in page for success.
        if is_htmx(request):
            return notice(
                request, "Signed out", "You are signed out. Reload the page to sign in.", status=401
            )
        return super().handle_no_permission(request, view_func)


class RefusalMiddleware:
    """Shows a refusal's sentence.

    It is synchronous only, and last in the list, so Django runs the middleware above it
    in one thread instead of changing threads twice for each.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, Refusal):
            return notice(request, "That can't be done", str(exception), exception.status)
        return None
