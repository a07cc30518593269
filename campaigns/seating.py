"""Who sits at the table, and in what role."""

from uuid import uuid4

from django.contrib.auth.hashers import make_password
from django.db.models import QuerySet
from django.utils import timezone

from toolkit.refusals import Refusal

from .acts import Acting, act, fresh_key, seating_act, writing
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
def _announce(acting: Acting) -> None:
    _log(acting, f"{acting.seat} joined the table.")


@act
def replace_invite(acting: Acting) -> None:
    acting.seat.require_guide()
    renew_invite(acting.campaign)
    acting.log(InviteChange(), f"{acting.seat} replaced the invite link.")


def renew_invite(campaign: Campaign) -> None:
    campaign.invites.update(replaced=True)
    campaign.invites.create()


@act
def set_role(acting: Acting, seat_id: int, role: str) -> None:
    other = _other(acting, seat_id)
    if other.role != role:
        require_another_guide(other)
        other.role = role
        _save(acting, other, f"{other} is now a {other.title if other.is_guide else other.title.lower()}.")


@act
def hand_over(acting: Acting, seat_id: int) -> None:
    """The other becomes a guide, and the one who hands over a player."""
    heir = _other(acting, seat_id)
    require_heir(heir, acting.seat)
    heir.role, acting.seat.role = Seat.Role.GUIDE, Seat.Role.PLAYER
    heir.save(update_fields=["role"])
    _save(acting, acting.seat, f"{acting.seat} handed the campaign over to {heir}.")


@seating_act
def remove(acting: Acting, seat_id: int) -> None:
    """Their rolls and sheets stay. The invite is replaced, or they could walk back in."""
    other = _other(acting, seat_id)
    require_another_guide(other)
    other.left_at = timezone.now()
    renew_invite(acting.campaign)
    _save(acting, other, f"{acting.seat} removed {other} from the table.")


@seating_act
def leave(acting: Acting) -> None:
    require_another_guide(acting.seat)
    acting.seat.left_at = timezone.now()
    _save(acting, acting.seat, f"{acting.seat} left the table.")


@seating_act
def set_archived(acting: Acting, archived: bool) -> None:
    acting.seat.require_guide()
    if archived:
        require_archivable(acting.campaign)
    if archived != acting.campaign.archived:
        acting.campaign.archived = archived
        acting.campaign.save(update_fields=["archived"])
        _log(
            acting, f"{acting.seat} {'archived the campaign' if archived else 'took the campaign up again'}."
        )


@act
def rename_campaign(acting: Acting, name: str) -> None:
    acting.seat.require_guide()
    if name != acting.campaign.name:
        acting.campaign.name = name
        acting.campaign.save(update_fields=["name"])
        _log(acting, f"{acting.seat} renamed the campaign {name}.")


def _other(acting: Acting, seat_id: int) -> Seat:
    acting.seat.require_guide()
    if other := acting.campaign.seats.present().select_related("user").filter(pk=seat_id).first():
        return other
    raise Refusal("That person has no seat here.")


def _save(acting: Acting, seat: Seat, text: str) -> None:
    seat.save(update_fields=["role", "left_at"])
    _log(acting, text)


def _log(acting: Acting, text: str) -> None:
    acting.log(SeatChange(), text)
    acting.redraw = True
