"""Planning the next session, and correcting the record of a played one."""

from datetime import UTC, datetime
from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from toolkit.forms import LineField, WholeNumberField
from toolkit.refusals import cleaned
from toolkit.web import saved_as

from .. import scheduling
from ..access import guide_only, seated
from ..calendar_files import calendar_file
from ..models import Seat
from ..responses import act_view, go_to, key_of, page, posts_to


class MomentField(forms.DateTimeField):
    """The page's script sends the viewer's local time as UTC."""

    MESSAGE = "Enter a date and a time, between the years 1970 and 2200."
    default_error_messages = dict.fromkeys(("required", "invalid"), MESSAGE)

    def to_python(self, value: Any) -> datetime | None:
        moment = super().to_python(value)
        if moment and not 1970 <= moment.year <= 2200:
            raise forms.ValidationError(self.MESSAGE)
        return moment.astimezone(UTC) if moment else None


class SessionForm(forms.Form):
    title = LineField(max_length=80, required=False)
    opened_at = MomentField(label="When")

    def __init__(self, data: Any, seat: Seat) -> None:
        super().__init__(data)
        seats = {str(each.pk): each for each in seat.campaign.seats.all()}
        self.fields["attendees"] = forms.TypedMultipleChoiceField(
            choices=[(pk, pk) for pk in seats], coerce=seats.get, label="Who came", required=False
        )


@guide_only
@posts_to(
    scheduling.plan,
    then="campaign-home",
    starts_at=MomentField(label="When"),
    hours=WholeNumberField(1, 24),
    title=LineField(max_length=80, required=False),
    place=LineField(label="Where", max_length=200, required=False),
)
def plan(request: HttpRequest, seat: Seat) -> HttpResponse:
    return page(request, seat, "campaigns/plan.html", planned=scheduling.next_session_of(seat.campaign))


call_off = guide_only(act_view(scheduling.call_off, then="campaign-home"))
_COMING = forms.BooleanField(required=False)
reply = seated(act_view(scheduling.reply, "campaign-home", coming=_COMING, shown_time=MomentField()))


@seated
def calendar(request: HttpRequest, seat: Seat) -> HttpResponse:
    campaign = seat.campaign
    if not (planned := scheduling.next_session_of(campaign)):
        raise Http404
    number, link = scheduling.next_number(campaign), request.build_absolute_uri(campaign.url("table"))
    return HttpResponse(
        calendar_file(planned, number, link),
        content_type="text/calendar; charset=utf-8",
        headers=saved_as(campaign, f"Session {number}", suffix="ics"),
    )


@guide_only
def edit_session(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    session = get_object_or_404(seat.campaign.sessions, number=number)
    if request.method != "POST":
        seats = seat.campaign.seats.select_related("user").order_by("pk")
        attendees = scheduling.attendees_of(session)
        return page(
            request, seat, "campaigns/session_form.html", session=session, seats=seats, attendees=attendees
        )
    scheduling.amend_session(seat, key_of(request), number, **cleaned(SessionForm(request.POST, seat)))
    return go_to(request, session.url("session-log"))
