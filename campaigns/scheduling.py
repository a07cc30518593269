"""When the group meets next, who is coming, and who came."""

from datetime import datetime

from django.db.models import Exists, OuterRef, Q
from django.shortcuts import get_object_or_404
from django.utils import timezone

from toolkit.refusals import Refusal

from .acts import Act, act
from .entries import ScheduleChange
from .models import Audience, Campaign, GameSession, NextSession, Seat


def next_session_of(campaign: Campaign) -> NextSession | None:
    return getattr(campaign, "next_session", None)


def next_number(campaign: Campaign) -> int:
    return (campaign.sessions.order_by("-number").values_list("number", flat=True).first() or 0) + 1


@act
def plan(act: Act, starts_at: datetime, hours: int, title: str = "", place: str = "") -> None:
    act.seat.require_guide()
    planned = next_session_of(act.campaign)
    if planned and planned.has_passed:
        planned.delete()
        planned = None
    if planned and planned.starts_at != starts_at:
        # They answered for another time.
        planned.replies.all().delete()
    planned = planned or NextSession(campaign=act.campaign)
    planned.starts_at, planned.hours, planned.title, planned.place = starts_at, hours, title, place
    if planned.ends_at < timezone.now():
        raise Refusal("That time has passed. Choose a later one.")
    planned.sequence += 1
    planned.save()
    act.log(ScheduleChange(), f"{act.seat} planned the next session.")


@act
def call_off(act: Act) -> None:
    act.seat.require_guide()
    if planned := next_session_of(act.campaign):
        planned.delete()
        act.log(ScheduleChange(), f"{act.seat} called off the next session.")


@act
def reply(act: Act, coming: bool, shown_time: datetime) -> None:
    planned = next_session_of(act.campaign)
    if not planned or planned.starts_at != shown_time:
        raise Refusal("That session has been moved or called off. Reload the page.")
    planned.replies.update_or_create(seat=act.seat, defaults={"coming": coming})
    act.log(ScheduleChange(), f"{act.seat} {'can' if coming else 'cannot'} come next time.")


def take_up_plan(campaign: Campaign) -> str:
    """For a session that opens now. If it is the planned one, the plan is used up and gives its title."""
    planned = next_session_of(campaign)
    if not planned or not planned.is_due:
        return ""
    planned.delete()
    return planned.title


def attendance_at(session: GameSession) -> dict[Seat, bool]:
    """Whether each seat came. While it is open, so has whoever has done anything at the table."""
    came = Q(Exists(session.attendees.filter(pk=OuterRef("pk"))))
    if not session.ended_at:
        shown = session.campaign.entries.filter(session=session, audience=Audience.TABLE, on_table=True)
        came |= Q(pk__in=shown.values("actor"))
    seats = session.campaign.seats.annotate(came=came).select_related("user").order_by("pk")
    return {seat: vars(seat)["came"] for seat in seats}


def attendees_of(session: GameSession) -> list[Seat]:
    return [seat for seat, came in attendance_at(session).items() if came]


@act
def amend_session(act: Act, number: int, title: str, opened_at: datetime, attendees: list[Seat]) -> None:
    act.seat.require_guide()
    session = get_object_or_404(act.campaign.sessions, number=number)
    session.title, session.opened_at = title, opened_at
    session.save(update_fields=["title", "opened_at"])
    session.attendees.set(attendees)
    act.log(ScheduleChange(), f"{act.seat} edited {session}.")
    act.redraw = True
