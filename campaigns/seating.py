"""Who sits at the table, and in what role."""

from uuid import uuid4

from django.contrib.auth.hashers import make_password
from django.db.models import QuerySet
from django.utils import timezone

from toolkit.refusals import Refusal

from .acts import Act, act, fresh_key, seating_act, writing
from .entries import InviteChange, SeatChange
from .models import Campaign, Seat, User


def guides_of(campaign: Campaign) -> QuerySet[Seat]:
    """Without those whose imported seats still wait for them."""
    return campaign.seats.present().filter(role=Seat.Role.GUIDE, reclaim_token="")


def require_another_guide(seat: Seat) -> None:
    """Before this seat is left, or given another role."""
    if seat.is_guide and not guides_of(seat.campaign).exclude(pk=seat.pk).exists():
        raise Refusal(f"A campaign needs a {seat.campaign.game.guide}. Hand it over to someone first.")


def require_heir(heir: Seat, guide: Seat) -> None:
    if heir == guide:
        raise Refusal("Choose someone else.")
    if heir.reclaim_token:
        raise Refusal(f"A campaign needs a {heir.campaign.game.guide} who is here, and {heir} is not yet.")


def require_archivable(campaign: Campaign) -> None:
    if campaign.open_session_id:
        raise Refusal("End the open session first.")


def stand_in(name: str) -> User:
    """No typed name folds to capitals, so nobody can sign in as it, and its name stays free."""
    unique = f"STAND-IN {uuid4().hex}"
    return User.objects.create(name=name, folded_name=unique, password=make_password(None), is_stand_in=True)


def role_on_joining(campaign: Campaign, user: User) -> Seat.Role:
    """Leaving and coming back gains nothing: a spectator is one still."""
    watched = campaign.seats.filter(user=user, role=Seat.Role.SPECTATOR).exists()
    return Seat.Role.SPECTATOR if watched else Seat.Role.PLAYER


def take_seat(campaign: Campaign, user: User, role: Seat.Role | None = None) -> Seat:
    """Coming a second time finds the same seat, and so does coming back after leaving."""
    with writing():
        role = role or role_on_joining(campaign, user)
        seat, is_new = campaign.seats.get_or_create(user=user, defaults={"role": role})
        returned = campaign.seats.filter(pk=seat.pk).exclude(left_at=None).update(left_at=None, role=role)
    seat.refresh_from_db(fields=["role", "left_at"])
    if is_new or returned:
        _announce(seat, fresh_key())
    return seat


@seating_act
def _announce(act: Act) -> None:
    _log(act, f"{act.seat} joined the table.")


@act
def replace_invite(act: Act) -> None:
    act.seat.require_guide()
    renew_invite(act.campaign)
    act.log(InviteChange(), f"{act.seat} replaced the invite link.")


def renew_invite(campaign: Campaign) -> None:
    campaign.invites.update(replaced=True)
    campaign.invites.create()


@act
def set_role(act: Act, seat_id: int, role: str) -> None:
    other = _other(act, seat_id)
    if other.role != role:
        require_another_guide(other)
        other.role = role
        _save(act, other, f"{other} is now a {other.title if other.is_guide else other.title.lower()}.")


@act
def hand_over(act: Act, seat_id: int) -> None:
    """The other becomes a guide, and the one who hands over a player."""
    heir = _other(act, seat_id)
    require_heir(heir, act.seat)
    heir.role, act.seat.role = Seat.Role.GUIDE, Seat.Role.PLAYER
    heir.save(update_fields=["role"])
    _save(act, act.seat, f"{act.seat} handed the campaign over to {heir}.")


@seating_act
def remove(act: Act, seat_id: int) -> None:
    """Their rolls and sheets stay. The invite is replaced, or they could walk back in."""
    other = _other(act, seat_id)
    require_another_guide(other)
    other.left_at = timezone.now()
    renew_invite(act.campaign)
    _save(act, other, f"{act.seat} removed {other} from the table.")


@seating_act
def leave(act: Act) -> None:
    require_another_guide(act.seat)
    act.seat.left_at = timezone.now()
    _save(act, act.seat, f"{act.seat} left the table.")


@seating_act
def set_archived(act: Act, archived: bool) -> None:
    act.seat.require_guide()
    if archived:
        require_archivable(act.campaign)
    if archived != act.campaign.archived:
        act.campaign.archived = archived
        act.campaign.save(update_fields=["archived"])
        _log(act, f"{act.seat} {'archived the campaign' if archived else 'took the campaign up again'}.")


@act
def rename_campaign(act: Act, name: str) -> None:
    act.seat.require_guide()
    if name != act.campaign.name:
        act.campaign.name = name
        act.campaign.save(update_fields=["name"])
        _log(act, f"{act.seat} renamed the campaign {name}.")


def _other(act: Act, seat_id: int) -> Seat:
    act.seat.require_guide()
    if other := act.campaign.seats.present().select_related("user").filter(pk=seat_id).first():
        return other
    raise Refusal("That person has no seat here.")


def _save(act: Act, seat: Seat, text: str) -> None:
    seat.save(update_fields=["role", "left_at"])
    _log(act, text)


def _log(act: Act, text: str) -> None:
    act.log(SeatChange(), text)
    act.redraw = True


def first_guide(campaign: Campaign) -> Seat:
    """In whose name the guides' things are changed, when a player's act calls for that."""
    return campaign.seats.present().filter(role=Seat.Role.GUIDE).earliest("pk")
