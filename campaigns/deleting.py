"""Deleting a campaign, which can be undone for a while, and deleting an account, which cannot."""

from collections.abc import Mapping
from datetime import datetime, timedelta

from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone

from . import disk_cache, seating
from .access import seats_of
from .acts import Turn, fresh_key, seating_act, writing
from .files.ownership import rows_of, tables_of_a_campaign
from .formats import folded, listed
from .models import Campaign, Note, Pdf, Seat, SignInLink, User
from .refusals import Refusal, obstacle

UNDO_TIME = timedelta(days=30)


@seating_act
def delete_campaign(turn: Turn, typed_name: str) -> None:
    turn.seat.require_guide()
    campaign = turn.campaign
    if folded(typed_name) != folded(campaign.name):
        raise Refusal(f"To delete this campaign, type its name: {campaign}")
    if not campaign.deleted_at:
        _close(turn, f"{turn.seat} deleted the campaign.")


def _close(turn: Turn, text: str) -> None:
    # No longer the sample, so that the demo can be added afresh.
    turn.campaign.deleted_at, turn.campaign.is_sample = timezone.now(), False
    turn.campaign.save(update_fields=["deleted_at", "is_sample"])
    turn.log("seats", text)
    turn.redraw = True


@seating_act
def undelete_campaign(turn: Turn) -> None:
    turn.seat.require_guide()
    if turn.campaign.deleted_at:
        turn.campaign.deleted_at = None
        turn.campaign.save(update_fields=["deleted_at"])
        turn.log("seats", f"{turn.seat} brought the campaign back.")


def earliest_undoable() -> datetime:
    return timezone.now() - UNDO_TIME


def seats_that_can_undelete(user: User) -> QuerySet[Seat]:
    seats = Seat.objects.present().filter(user=user, role=Seat.Role.GUIDE)
    return seats.filter(campaign__deleted_at__gt=earliest_undoable()).select_related("campaign")


def past_undoing() -> QuerySet[Campaign]:
    return Campaign.objects.filter(deleted_at__lte=earliest_undoable())


def erase(campaign: Campaign) -> None:
    """Table by table in SQL. Django's own cascade would first load the whole log into memory."""
    with writing(), connection.cursor() as cursor:
        stand_ins = list(campaign.seats.filter(user__is_stand_in=True).values_list("user", flat=True))
        for model in reversed(tables_of_a_campaign()):
            ids, values = rows_of(model, campaign).values("pk").query.sql_with_params()
            table, key = map(connection.ops.quote_name, (model._meta.db_table, str(model._meta.pk.column)))
            cursor.execute(f"DELETE FROM {table} WHERE {key} IN ({ids})", values)
        SignInLink.objects.filter(campaign=campaign).delete()
        User.objects.filter(pk__in=stand_ins, seats=None).delete()
    disk_cache.erase(campaign)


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
        Note.objects.filter(author__user=user, readers=Note.Readers.PRIVATE).delete()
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
def _shut_out(turn: Turn, heirs: Mapping[int, int | None]) -> None:
    """The invite is replaced, or they could walk back in under a new name."""
    seat, campaign = turn.seat, turn.campaign
    seating.renew_invite(campaign)
    turn.log("seats", f"The site's owner ended {seat}'s account, and the invite link was replaced.")
    turn.redraw = True
    if not obstacle(seating.require_another_guide, seat):
        return
    choices = {heir.pk: heir for heir in possible_heirs(seat)}
    if seat.pk not in heirs or heirs[seat.pk] not in (None, *choices):
        raise Refusal(f"The seats of {campaign} have changed since this page was drawn. Reload it.")
    if heir_id := heirs[seat.pk]:
        campaign.seats.filter(pk=heir_id).update(role=Seat.Role.GUIDE)
        turn.log("seats", f"{choices[heir_id]} is now a {campaign.game.guide}.")
    else:
        _close(turn, "The site's owner deleted the campaign.")


def _locked(user: User) -> bool:
    """False if the account has just been deleted from somewhere else."""
    return bool(User.objects.select_for_update().filter(pk=user.pk))
