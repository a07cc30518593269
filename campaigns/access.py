"""Every campaign page starts from the viewer's seat. Anyone without one gets a 404."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404

from toolkit.refusals import NotAllowed

from .models import Seat, User

View = Callable[..., HttpResponseBase]


def user_of(request: HttpRequest) -> User:
    """For views behind sign-in, which is all that do not opt out."""
    return cast(User, request.user)


def seats_of(user: AbstractBaseUser | AnonymousUser) -> QuerySet[Seat]:
    return held_seats().filter(user=user.pk) if user.pk else Seat.objects.none()


def held_seats() -> QuerySet[Seat]:
    return Seat.objects.present().filter(campaign__deleted_at=None)


def _seat_of(user: User, campaign_id: int, game: str) -> Seat:
    for seat in seats_of(user).filter(campaign=campaign_id).select_related("campaign__open_session"):
        seat.user = user
        if game in ("", seat.campaign.game_key):
            return seat
    raise no_seat(user, campaign_id)


def seated(view: View) -> View:
    """Call `view(request, seat, ...)`. A game's own routes pass `game`, and answer only for its campaigns."""

    @wraps(view)
    def from_seat(
        request: HttpRequest, campaign_id: int, game: str = "", as_seat: int | None = None, **kwargs: Any
    ) -> HttpResponseBase:
        seat = _seat_of(user_of(request), campaign_id, game)
        if as_seat is not None:
            seat = _borrowed(request, seat, as_seat)
        response = view(request, seat, **kwargs)
        response.setdefault("Cache-Control", "private, no-store")
        if seat.has_repeated:
            response["Geoza-Repeat"] = "true"
        return response

    return from_seat


def _borrowed(request: HttpRequest, guide: Seat, seat_id: int) -> Seat:
    """Another's seat, for a guide's “View as”. Every link on the page then stays in that view."""
    guide.require_guide()
    if request.method != "GET":
        raise NotAllowed("You are only looking from this seat. Go back to your own to act.")
    seat = get_object_or_404(guide.campaign.seats.present().select_related("user"), pk=seat_id)
    # The seat is lent, and not the account behind it, which leads to its other campaigns.
    seat.user, seat.is_borrowed = User(name=seat.user.name), True
    seat.campaign.path_prefix = f"/as/{seat.pk}"
    return seat


def guide_only(view: View) -> View:
    @seated
    @wraps(view)
    def for_guide(request: HttpRequest, seat: Seat, **kwargs: Any) -> HttpResponseBase:
        seat.require_guide()
        return view(request, seat, **kwargs)

    return for_guide


def owner_only(view: View) -> View:
    @wraps(view)
    def for_owner(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        if not user_of(request).is_owner:
            raise Http404
        return view(request, **kwargs)

    return for_owner


class Unseated(Http404):
    def __init__(self, title: str, text: str) -> None:
        super().__init__(title)
        self.title, self.text = title, text


def no_seat(user: User, campaign_id: int) -> Http404:
    """It does not name the campaign, which may have been renamed since they left."""
    seat = user.seats.filter(campaign=campaign_id).select_related("campaign").first()
    if not seat:
        return Http404()
    guide = seat.campaign.game.guide
    if seat.left_at:
        return Unseated(
            "You no longer have a seat",
            "You left this campaign, or were removed from it. Your rolls and sheets stay with the table."
            f" To come back, ask its {guide} for the invite link.",
        )
    if seat.campaign.deleted_at:
        if not seat.campaign.seats.present().filter(role=Seat.Role.GUIDE).exists():
            return Unseated("This campaign was deleted", f"It has no {guide} who could bring it back.")
        who = (
            "You can bring it back from your campaigns" if seat.is_guide else f"Its {guide} can bring it back"
        )
        return Unseated("This campaign was deleted", f"{who}, as it was, until it is erased.")
    return Http404()
