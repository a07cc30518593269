"""Deleting an account, which cannot be undone."""

from collections.abc import Callable, Mapping

from django.utils import timezone

from toolkit.refusals import Refusal, obstacle
from toolkit.text import listed

from . import seating
from .access import seats_of
from .acts import Act, fresh_key, seating_act, writing
from .deleting_campaigns import close_campaign
from .entries import SeatChange
from .models import Pdf, Seat, User

STEPS: list[Callable[[User], None]] = []
"""What other packages erase with an account."""


def seats_running_alone(user: User) -> list[Seat]:
    seats = seats_of(user).select_related("campaign").order_by("campaign")
    return [seat for seat in seats if obstacle(seating.require_another_guide, seat)]


def obstacle_to_deleting(user: User) -> str:
    """Why this account cannot be deleted yet, if it cannot."""
    if user.is_owner and not User.objects.filter(is_owner=True).exclude(pk=user.pk).exists():
        return "This account owns the site, which would be left with nobody to look after it."
    if alone := seats_running_alone(user):
        names, them = listed(str(seat.campaign) for seat in alone), "it" if len(alone) == 1 else "each"
        return f"You alone run {names}. First hand {them} over or delete it, on its Seats page."
    return ""


def delete_account(user: User) -> None:
    """Its seats pass to a stand-in of the same name, so that the log still says who did what."""
    with writing():
        if not _locked(user):
            return
        if why := obstacle_to_deleting(user):
            raise Refusal(why)
        for seat in seats_of(user).order_by("campaign"):
            seating.leave(seat, fresh_key())
        for erase in STEPS:
            erase(user)
        Pdf.objects.filter(seat__user=user).delete()
        if user.seats.exists():
            user.seats.present().update(left_at=timezone.now())
            user.seats.update(user=seating.stand_in(user.name))
        User.objects.filter(pk=user.pk).delete()


def possible_heirs(guide: Seat) -> list[Seat]:
    """Never the site's owner, who chooses among them, and would be given the campaign's secrets."""
    seats = guide.campaign.seats.present().filter(user__is_owner=False).select_related("user").order_by("pk")
    return [seat for seat in seats if not obstacle(seating.require_heir, seat, guide)]


def end_account(user: User, heirs: Mapping[int, int | None]) -> None:
    """The owner's way. `heirs` maps each lone guide's seat to its heir's, or to None to delete it all."""
    with writing():
        if not _locked(user):
            return
        for seat in seats_of(user).order_by("campaign"):
            _shut_out(seat, fresh_key(), heirs)
        delete_account(user)


@seating_act
def _shut_out(act: Act, heirs: Mapping[int, int | None]) -> None:
    """The invite is replaced, or they could walk back in under a new name."""
    seat, campaign = act.seat, act.campaign
    seating.renew_invite(campaign)
    act.log(SeatChange(), f"The site's owner ended {seat}'s account, and the invite link was replaced.")
    act.redraw = True
    if not obstacle(seating.require_another_guide, seat):
        return
    choices = {heir.pk: heir for heir in possible_heirs(seat)}
    if seat.pk not in heirs or heirs[seat.pk] not in (None, *choices):
        raise Refusal(f"The seats of {campaign} have changed since this page was drawn. Reload it.")
    if heir_id := heirs[seat.pk]:
        campaign.seats.filter(pk=heir_id).update(role=Seat.Role.GUIDE)
        act.log(SeatChange(), f"{choices[heir_id]} is now a {campaign.game.guide}.")
    else:
        close_campaign(act, "The site's owner deleted the campaign.")


def _locked(user: User) -> bool:
    """False if the account has just been deleted from somewhere else."""
    return bool(User.objects.select_for_update().filter(pk=user.pk))
