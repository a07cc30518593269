"""Every campaign page starts from the viewer's seat. Anyone without one gets a 404."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404

from .models import Seat, User

View = Callable[..., HttpResponseBase]


def user_of(request: HttpRequest) -> User:
    """For views behind sign-in, which is all that do not opt out."""
    return cast(User, request.user)


def seats_of(user: AbstractBaseUser | AnonymousUser) -> QuerySet[Seat]:
    return Seat.objects.filter(user_id=user.pk) if user.pk else Seat.objects.none()


def seated(view: View) -> View:
    """Call `view(request, seat, ...)`. A game's own routes pass `game`, and answer only for its campaigns."""

    @wraps(view)
    def from_seat(request: HttpRequest, campaign_id: int, game: str = "", **kwargs: Any) -> HttpResponseBase:
        seats = seats_of(request.user).select_related("campaign")
        seat = get_object_or_404(
            seats.filter(campaign__game_key=game) if game else seats, campaign=campaign_id
        )
        seat.user = user_of(request)
        response = view(request, seat, **kwargs)
        response.setdefault("Cache-Control", "private, no-store")
        return response

    return from_seat


def guide_only(view: View) -> View:
    @seated
    @wraps(view)
    def for_guide(request: HttpRequest, seat: Seat, **kwargs: Any) -> HttpResponseBase:
        seat.require_guide()
        return view(request, seat, **kwargs)

    return for_guide
