"""The buttons that begin, finish, approve, copy, hand over and retire a persona."""

from collections.abc import Callable

from django import forms

from campaigns.access import seated
from campaigns.acts import Receipt
from campaigns.models import Seat
from campaigns.responses import act_view
from toolkit.forms import IdField, LineField

from .. import lifecycle
from ..access import seen_persona
from ..entries import persona_id_in
from ..models import Persona


class NameForm(forms.Form):
    name = LineField(max_length=80)


def _page(name: str) -> Callable[[Seat, Receipt], str]:
    return lambda seat, receipt: seat.campaign.url(name, persona_id_in(receipt.entry))


def _after_finishing(seat: Seat, receipt: Receipt) -> str:
    persona = seen_persona(seat, persona_id_in(receipt.entry))
    is_in_play = persona.status == Persona.Status.READY
    return f"{seat.campaign.url('table')}?persona={persona.pk}" if is_in_play else persona.url("sheet")


def _after_sending_back(seat: Seat, receipt: Receipt) -> str:
    persona = seen_persona(seat, persona_id_in(receipt.entry))
    return persona.url("builder" if persona.seat_id == seat.pk else "sheet")


begin = seated(act_view(lifecycle.begin, _page("builder"), name=NameForm.base_fields["name"]))
copy = seated(act_view(lifecycle.copy, _page("builder")))
finish = seated(act_view(lifecycle.finish, _after_finishing))
approve = seated(
    act_view(lifecycle.approve, _page("sheet"), shown_digest=lambda sent: sent.get("digest", ""))
)
send_back = seated(
    act_view(lifecycle.send_back, _after_sending_back, note=LineField(max_length=1000, required=False))
)
retire = seated(act_view(lifecycle.retire, _page("sheet")))
bring_back = seated(act_view(lifecycle.bring_back, _page("sheet")))
hand_over = seated(act_view(lifecycle.hand_over, then="personas", heir=IdField(label="New player")))
