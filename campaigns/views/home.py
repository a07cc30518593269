"""The campaign's home."""

from django.http import HttpRequest, HttpResponse

from personas.models import Persona
from personas.models.personas import NOTE_FIELDS
from rolls.models import Recap
from toolkit.markdown import opening

from ..access import seated
from ..models import Seat
from ..responses import page
from ..scheduling import next_number, next_session_of
from ..to_dos import to_dos_for

RECAP_OPENING = 600


@seated
def home(request: HttpRequest, seat: Seat) -> HttpResponse:
    campaign = seat.campaign
    visible = Persona.objects.visible_to(seat).filter(is_npc=False).exclude(status__in=Persona.PUT_AWAY)
    personas = list(visible.defer(*NOTE_FIELDS).order_by("pk"))
    planned, recap = next_session_of(campaign), Recap.objects.published(campaign).last()
    if planned and planned.has_passed:
        planned = None
    seats = {other.pk: other for other in campaign.seats.select_related("user").order_by("pk")}
    return page(
        request,
        seat,
        "campaigns/home.html",
        to_dos=list(to_dos_for(seat, personas, seats)),
        party=[persona for persona in personas if persona.status == Persona.Status.READY],
        seats=seats,
        planned=planned,
        number=planned and next_number(campaign),
        replies=dict(planned.replies.values_list("seat", "coming")) if planned else {},
        recap=recap,
        recap_opening=recap and opening(recap.text, RECAP_OPENING),
    )
