"""The free dice pool, and rolling again."""

from django.http import HttpRequest, HttpResponse

from campaigns.access import seated
from campaigns.models import Seat
from campaigns.responses import act_view, key_of, page, table_update
from toolkit.forms import WholeNumberField
from toolkit.refusals import cleaned

from .. import rolling
from ..dice import roll_mode_of
from ..forms import DifficultyForm


class PoolForm(DifficultyForm):
    pool = WholeNumberField(1, rolling.LARGEST_POOL, label="Dice")


@seated
def pool(request: HttpRequest, seat: Seat) -> HttpResponse:
    if request.method != "POST":
        return page(request, seat, "rolls/pool.html")
    values = cleaned(PoolForm(request.POST, seat))
    return table_update(rolling.roll_pool(seat, key_of(request), mode=roll_mode_of(request.POST), **values))


roll_again = seated(act_view(rolling.roll_again, mode=roll_mode_of))
