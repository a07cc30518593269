"""An imported seat waits for its player. It holds their secrets, so it has an invite of its own."""

from django.db.models import QuerySet
from django.utils import timezone

from toolkit.refusals import Refusal

from .acts import Act, fresh_key, seating_act, writing
from .entries import InviteChange, SeatChange
from .models import Campaign, Seat, User
from .models.campaigns import invite_token
from .moving_belongings import take_along
from .seating import stand_in


def waiting_seats() -> QuerySet[Seat]:
    return Seat.objects.present().exclude(reclaim_token="").select_related("campaign", "user")


def obstacle_to_reclaiming(seat: Seat, held: Seat | None) -> str:
    """A guide who tries a player's link should not lose the campaign by it."""
    if not held or not held.is_guide or held.left_at:
        return ""
    way_out = " If you took that seat by mistake, leave it under Seats, and open this link again."
    return f"You already run this campaign. Send the link to {seat}.{way_out if held.kept_for else ''}"


def reclaim(seat: Seat, user: User) -> None:
    """Someone who already had a seat here gives it up for this one, and brings what they made on it."""
    with writing():
        Campaign.objects.select_for_update().get(pk=seat.campaign_id)
        if not waiting_seats().filter(pk=seat.pk, reclaim_token=seat.reclaim_token).exists():
            raise Refusal("That seat has just been taken, or its link replaced.")
        earlier = user.seats.filter(campaign=seat.campaign).first()
        if obstacle := obstacle_to_reclaiming(seat, earlier):
            raise Refusal(obstacle)
        if earlier:
            _give_up(earlier)
        seat.kept_for = str(seat)
        occupy(seat, user)
        _arrive(seat, fresh_key(), earlier)


def _give_up(seat: Seat) -> None:
    """One that was itself taken by a link waits again, even if it was left: it may be another player's."""
    seat.user = stand_in(seat.kept_for or seat.user.name)
    if seat.kept_for:
        seat.left_at, seat.reclaim_token = None, invite_token()
    else:
        seat.left_at = seat.left_at or timezone.now()
    seat.save(update_fields=["user", "left_at", "reclaim_token"])


def occupy(seat: Seat, user: User) -> None:
    keeper, seat.user, seat.reclaim_token = seat.user, user, ""
    seat.save(update_fields=["user", "reclaim_token", "kept_for"])
    keeper.delete()


@seating_act
def _arrive(act: Act, earlier: Seat | None) -> None:
    whose = "their" if act.seat.kept_for == str(act.seat) else f"{act.seat.kept_for}'s"
    act.log(SeatChange(), f"{act.seat} reclaimed {whose} seat.")
    if earlier:
        take_along(act, earlier)
        if earlier.kept_for:
            act.log(SeatChange(), f"{earlier}'s seat waits for its player again, with a new link.")
    act.redraw = True


@seating_act
def replace_link(act: Act, seat_id: int) -> None:
    act.seat.require_guide()
    if not waiting_seats().filter(campaign=act.campaign, pk=seat_id).update(reclaim_token=invite_token()):
        raise Refusal("That seat is no longer waiting for its player.")
    act.log(InviteChange(), f"{act.seat} replaced a seat's link.")
