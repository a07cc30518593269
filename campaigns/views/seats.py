"""The page of seats, and the campaign's own settings."""

from django import forms
from django.http import HttpRequest, HttpResponse

from toolkit.forms import LineField
from toolkit.refusals import obstacle
from toolkit.web import path_to

from .. import seating
from ..access import guide_only, seated
from ..deleting_campaigns import UNDO_TIME
from ..models import Seat
from ..repeated_forms import once
from ..responses import act_view, page


@seated
def seats(request: HttpRequest, seat: Seat) -> HttpResponse:
    present = seat.campaign.seats.present().select_related("user").order_by("pk")
    return page(
        request,
        seat,
        "campaigns/seats.html",
        seats=present,
        heirs=[other for other in present if not obstacle(seating.require_heir, other, seat)],
        obstacle_to_stepping_down=obstacle(seating.require_another_guide, seat),
        obstacle_to_archiving=obstacle(seating.require_archivable, seat.campaign),
        undo_days=UNDO_TIME.days,
    )


# These two ask for a guide in the act. Whoever repeats one may no longer be a guide, because of it.
set_role = seated(act_view(seating.set_role, then="seats", role=forms.ChoiceField(choices=Seat.Role.choices)))
hand_over = seated(act_view(seating.hand_over, then="seats"))
remove = guide_only(act_view(seating.remove, "seats", "They are removed, and the invite link is replaced."))
leave = once()(seated(act_view(seating.leave, then=lambda *_: path_to("home"))))
archive = guide_only(act_view(seating.set_archived, "seats", archived=lambda posted: "restore" not in posted))
rename = guide_only(act_view(seating.rename_campaign, then="seats", name=LineField(max_length=80)))
