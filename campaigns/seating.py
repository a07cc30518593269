"""Taking a seat, and the invite that offers one."""

from .acts import Turn, act, writing
from .models import Campaign, Seat, User


def take_seat(campaign: Campaign, user: User, role: Seat.Role = Seat.Role.PLAYER) -> Seat:
    """Coming a second time finds the same seat."""
    with writing():
        seat, _ = campaign.seats.get_or_create(user=user, defaults={"role": role})
    _announce(seat, "arrival")
    return seat


@act
def _announce(turn: Turn) -> None:
    turn.log("joined", f"{turn.seat} joined the table.")
    turn.redraw = True


@act
def replace_invite(turn: Turn) -> None:
    turn.seat.require_guide()
    turn.campaign.invites.update(replaced=True)
    turn.campaign.invites.create()
    turn.log("invite", f"{turn.seat} replaced the invite link.", on_table=False)
