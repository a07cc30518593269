"""Deleting a campaign, which can be undone for a while."""

from datetime import datetime, timedelta

from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone

from toolkit.refusals import Refusal
from toolkit.text import folded

from .acts import Act, seating_act, writing
from .campaign_rows import rows_of, tables_of_a_campaign
from .entries import SeatChange
from .models import Campaign, Seat, SignInLink, User

UNDO_TIME = timedelta(days=30)


@seating_act
def delete_campaign(act: Act, typed_name: str) -> None:
    act.seat.require_guide()
    campaign = act.campaign
    if folded(typed_name) != folded(campaign.name):
        raise Refusal(f"To delete this campaign, type its name: {campaign}")
    if not campaign.deleted_at:
        close_campaign(act, f"{act.seat} deleted the campaign.")


def close_campaign(act: Act, text: str) -> None:
    # No longer the sample, so that the demo can be added afresh.
    act.campaign.deleted_at, act.campaign.is_sample = timezone.now(), False
    act.campaign.save(update_fields=["deleted_at", "is_sample"])
    act.log(SeatChange(), text)
    act.redraw = True


@seating_act
def undelete_campaign(act: Act) -> None:
    act.seat.require_guide()
    if act.campaign.deleted_at:
        act.campaign.deleted_at = None
        act.campaign.save(update_fields=["deleted_at"])
        act.log(SeatChange(), f"{act.seat} brought the campaign back.")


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
