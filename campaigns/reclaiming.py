"""An imported seat waits for its player. It holds their secrets, so it has an invite of its own."""

from django.db.models import QuerySet
from django.utils import timezone

from .acts import Turn, fresh_key, seating_act, writing
from .models import Campaign, Seat, User
from .models.campaigns import invite_token
from .refusals import Refusal
from .seating import guides_of, stand_in


def waiting_seats() -> QuerySet[Seat]:
    return Seat.objects.present().exclude(reclaim_token="").select_related("campaign", "user")


def reclaim(seat: Seat, user: User) -> None:
    """Someone who had already joined by the campaign's invite gives that seat up for this one."""
    with writing():
        Campaign.objects.select_for_update().get(pk=seat.campaign_id)
        if not waiting_seats().filter(pk=seat.pk, reclaim_token=seat.reclaim_token).exists():
            raise Refusal("That seat has just been taken, or its link replaced.")
        # A guide who tries a player's link should not lose the campaign by it.
        if guides_of(seat.campaign).filter(user=user).exists():
            raise Refusal(f"You already run this campaign. Send the link to {seat}.")
        if earlier := user.seats.filter(campaign=seat.campaign).first():
            earlier.user, earlier.left_at = stand_in(user.name), earlier.left_at or timezone.now()
            earlier.save(update_fields=["user", "left_at"])
        was = str(seat)
        occupy(seat, user)
        _announce(seat, fresh_key(), was)


def occupy(seat: Seat, user: User) -> None:
    keeper, seat.user, seat.reclaim_token = seat.user, user, ""
    seat.save(update_fields=["user", "reclaim_token"])
    keeper.delete()


@seating_act
def _announce(turn: Turn, was: str) -> None:
    whose = "their" if was == str(turn.seat) else f"{was}'s"
    turn.log("seats", f"{turn.seat} reclaimed {whose} seat.")
    turn.redraw = True


@seating_act
def replace_link(turn: Turn, seat_id: int) -> None:
    turn.seat.require_guide()
    if not waiting_seats().filter(campaign=turn.campaign, pk=seat_id).update(reclaim_token=invite_token()):
        raise Refusal("That seat is no longer waiting for its player.")
    turn.log("invite", f"{turn.seat} replaced a seat's link.", on_table=False)
