"""Once only, for the forms that no campaign's log covers: those that sign in, or change an account.

A double tap or a reload sends the same fields again, and often with the old cookies, because the browser
never read the first answer. The CSRF cookie says that it is the same browser.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core.files import locks
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.http.response import HttpResponseRedirectBase
from django.utils import timezone
from django.utils.crypto import salted_hmac

from .access import View, user_of
from .acts import writing
from .current_user import sign_in_as
from .models import SentForm, User
from .responses import go_to

SIGNS_IN_FOR = timedelta(hours=1)
KEPT_FOR = timedelta(days=7)


def once(success: str = "") -> Callable[[View], View]:
    """For a view that redirects when it succeeds. A repeat is answered as the first try was."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
            if request.method != "POST":
                return view(request, **kwargs)
            with _alone(request):
                if again := answer_again(request):
                    return again
                was_signed_in, session_key = request.user.is_authenticated, request.session.session_key
                response = view(request, **kwargs)
                user = user_of(request) if request.user.is_authenticated else None
                if not isinstance(response, HttpResponseRedirectBase) or not (user or was_signed_in):
                    return response
                signed_in = user and request.session.session_key != session_key
                mark = user.get_session_auth_hash() if user and signed_in else ""
                _record(request, user, password_mark=mark, led_to=response.url, message=success)
            messages.success(request, success)
            return response

        return guarded

    return decorate


def answer_again(request: HttpRequest) -> HttpResponse | None:
    """None, unless this form has succeeded for this browser or for whoever is signed in to it."""
    for sent in SentForm.objects.filter(digest=_digest(request)).exclude(led_to="").select_related("user"):
        is_same_browser = bool(sent.browser) and sent.browser == _browser(request)
        if is_same_browser and sent.user and _still_signs_in(sent, sent.user):
            sign_in_as(request, sent.user)
        if sent.user_id == request.user.pk and (sent.user or is_same_browser):
            messages.success(request, sent.message)
            return go_to(request, sent.led_to)
    return None


def link_token(request: HttpRequest, issue: Callable[[str], object]) -> str:
    """The token of the link that this form makes, which `issue` is given on the first try alone.

    It is worked out afresh for each repeat, so that it need not be stored.
    """
    user = user_of(request)
    with _alone(request), writing():
        earlier = SentForm.objects.filter(digest=_digest(request), browser=_browser(request), user=user)
        first = earlier.first()
        sent = first or _record(request, user)
        token = _keyed(_cookie(request), _fields(request), sent.pk, sent.at.timestamp())[:32]
        if not first:
            issue(token)
    return token


def _still_signs_in(sent: SentForm, user: User) -> bool:
    return sent.at > timezone.now() - SIGNS_IN_FOR and sent.password_mark == user.get_session_auth_hash()


def _record(request: HttpRequest, user: User | None, **outcome: str) -> SentForm:
    with writing():
        SentForm.objects.filter(at__lt=timezone.now() - KEPT_FOR).delete()
        return SentForm.objects.create(
            digest=_digest(request), browser=_browser(request), user=user, **outcome
        )


@contextmanager
def _alone(request: HttpRequest) -> Iterator[None]:
    """A second try waits for the first. A transaction would stop all rolls while a password is hashed."""
    folder = settings.DATA_DIR / "locks"
    folder.mkdir(exist_ok=True)
    with (folder / _digest(request)[:2]).open("w") as file:
        locks.lock(file, locks.LOCK_EX)
        yield


def _fields(request: HttpRequest) -> tuple[object, ...]:
    return request.path, sorted(request.POST.lists())


def _cookie(request: HttpRequest) -> str:
    return request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")


def _digest(request: HttpRequest) -> str:
    """The fields hold the form's random CSRF token, so a password among them cannot be guessed from it."""
    return _keyed(_fields(request))


def _browser(request: HttpRequest) -> str:
    return _cookie(request) and _keyed(_cookie(request))


def _keyed(*values: object) -> str:
    return salted_hmac("sent form", repr(values), algorithm="sha256").hexdigest()
