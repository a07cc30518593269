"""When the group meets next, who is coming, and who came."""

from datetime import datetime

from django.db.models import Exists, OuterRef, Q
from django.shortcuts import get_object_or_404
from django.utils import timezone

from toolkit.refusals import Refusal

from .acts import Acting, act
from .entries import ScheduleChange
from .models import Audience, Campaign, GameSession, NextSession, Seat


def next_session_of(campaign: Campaign) -> NextSession | None:
    return getattr(campaign, "next_session", None)


def next_number(campaign: Campaign) -> int:
    return (campaign.sessions.order_by("-number").values_list("number", flat=True).first() or 0) + 1


@act
def plan(acting: Acting, starts_at: datetime, hours: int, title: str = "", place: str = "") -> None:
    acting.seat.require_guide()
    planned = next_session_of(acting.campaign)
    if planned and planned.has_passed:
        planned.delete()
        planned = None
    if planned and planned.starts_at != starts_at:
        # They answered for another time.
        planned.replies.all().delete()
    planned = planned or NextSession(campaign=acting.campaign)
    planned.starts_at, planned.hours, planned.title, planned.place = starts_at, hours, title, place
    if planned.ends_at < timezone.now():
        raise Refusal("That time has passed. Choose a later one.")
    planned.sequence += 1
    planned.save()
    acting.log(ScheduleChange(), f"{acting.seat} planned the next session.")


@act
def call_off(acting: Acting) -> None:
    acting.seat.require_guide()
    if planned := next_session_of(acting.campaign):
        planned.delete()
        acting.log(ScheduleChange(), f"{acting.seat} called off the next session.")


@act
def reply(acting: Acting, coming: bool, shown_time: datetime) -> None:
    planned = next_session_of(acting.campaign)
    if not planned or planned.starts_at != shown_time:
        raise Refusal("That session has been moved or called off. Reload the page.")
    planned.replies.update_or_create(seat=acting.seat, defaults={"coming": coming})
    acting.log(ScheduleChange(), f"{acting.seat} {'can' if coming else 'cannot'} come next time.")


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
def amend_session(
    acting: Acting, number: int, title: str, opened_at: datetime, attendees: list[Seat]
) -> None:
    acting.seat.require_guide()
    session = get_object_or_404(acting.campaign.sessions, number=number)
    session.title, session.opened_at = title, opened_at
    session.save(update_fields=["title", "opened_at"])
    session.attendees.set(attendees)
    acting.log(ScheduleChange(), f"{acting.seat} edited {session}.")
    acting.redraw = True
