"""Who sits at the table, and in what role."""

from uuid import uuid4

from django.contrib.auth.hashers import make_password
from django.db.models import QuerySet
from django.utils import timezone

from toolkit.refusals import Refusal

from .acts import Turn, act, fresh_key, seating_act, writing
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
def _announce(turn: Turn) -> None:
    _log(turn, f"{turn.seat} joined the table.")


@act
def replace_invite(turn: Turn) -> None:
    turn.seat.require_guide()
    renew_invite(turn.campaign)
    turn.log("invite", f"{turn.seat} replaced the invite link.", on_table=False)


def renew_invite(campaign: Campaign) -> None:
    campaign.invites.update(replaced=True)
    campaign.invites.create()


@act
def set_role(turn: Turn, seat_id: int, role: str) -> None:
    other = _other(turn, seat_id)
    if other.role != role:
        require_another_guide(other)
        other.role = role
        _save(turn, other, f"{other} is now a {other.title if other.is_guide else other.title.lower()}.")


@act
def hand_over(turn: Turn, seat_id: int) -> None:
    """The other becomes a guide, and the one who hands over a player."""
    heir = _other(turn, seat_id)
    require_heir(heir, turn.seat)
    heir.role, turn.seat.role = Seat.Role.GUIDE, Seat.Role.PLAYER
    heir.save(update_fields=["role"])
    _save(turn, turn.seat, f"{turn.seat} handed the campaign over to {heir}.")


@seating_act
def remove(turn: Turn, seat_id: int) -> None:
    """Their rolls and sheets stay. The invite is replaced, or they could walk back in."""
    other = _other(turn, seat_id)
    require_another_guide(other)
    other.left_at = timezone.now()
    renew_invite(turn.campaign)
    _save(turn, other, f"{turn.seat} removed {other} from the table.")


@seating_act
def leave(turn: Turn) -> None:
    require_another_guide(turn.seat)
    turn.seat.left_at = timezone.now()
    _save(turn, turn.seat, f"{turn.seat} left the table.")


@seating_act
def set_archived(turn: Turn, archived: bool) -> None:
    turn.seat.require_guide()
    if archived:
        require_archivable(turn.campaign)
    if archived != turn.campaign.archived:
        turn.campaign.archived = archived
        turn.campaign.save(update_fields=["archived"])
        _log(turn, f"{turn.seat} {'archived the campaign' if archived else 'took the campaign up again'}.")


@act
def rename_campaign(turn: Turn, name: str) -> None:
    turn.seat.require_guide()
    if name != turn.campaign.name:
        turn.campaign.name = name
        turn.campaign.save(update_fields=["name"])
        _log(turn, f"{turn.seat} renamed the campaign {name}.")


def _other(turn: Turn, seat_id: int) -> Seat:
    turn.seat.require_guide()
    if other := turn.campaign.seats.present().select_related("user").filter(pk=seat_id).first():
        return other
    raise Refusal("That person has no seat here.")


def _save(turn: Turn, seat: Seat, text: str) -> None:
    seat.save(update_fields=["role", "left_at"])
    _log(turn, text)


def _log(turn: Turn, text: str) -> None:
    turn.log("seats", text)
    turn.redraw = True
