"""Making and tending NPCs from the table."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse

from campaigns.access import guide_only
from campaigns.acts import Receipt
from campaigns.models import Seat
from campaigns.responses import act_view, key_of, page, table_update
from personas import lifecycle, npcs
from personas.access import playing_persona
from personas.base_builds import Edit
from personas.hooks import persona_hooks
from toolkit.forms import LineField, WholeNumberField
from toolkit.refusals import cleaned, valid


class NewNpcForm(forms.Form):
    count = WholeNumberField(1, npcs.MOST_EXTRAS, label="How many")
    name = LineField(max_length=80)


def _ratings(request: HttpRequest, seat: Seat) -> Edit[Any]:
    return valid(persona_hooks(seat.campaign.game).npc_form(request.POST))


@guide_only
def create(request: HttpRequest, seat: Seat) -> HttpResponse:
    return new_npcs(request, seat, npcs.create, shown=False)


def new_npcs(request: HttpRequest, seat: Seat, make: Callable[..., Receipt], *, shown: bool) -> HttpResponse:
    """The dialog for any act that takes the arguments of `npcs.create`. `shown` is how its box starts."""
    if request.method != "POST":
        shelf_contents = {
            shelf.slug: shelf.contents(seat.campaign) for shelf in persona_hooks(seat.campaign.game).shelves
        }
        return page(request, seat, "rolls/new_npc.html", npc=None, shelf_contents=shelf_contents, shown=shown)
    values, ratings = cleaned(NewNpcForm(request.POST)), _ratings(request, seat)
    hidden = "shown" not in request.POST
    return table_update(make(seat, key_of(request), ratings=ratings, hidden=hidden, **values))


@guide_only
def edit(request: HttpRequest, seat: Seat, persona_id: int) -> HttpResponse:
    if request.method != "POST":
        return page(request, seat, "rolls/npc.html", npc=playing_persona(seat, persona_id))
    return table_update(npcs.revise(seat, key_of(request), persona_id, _ratings(request, seat)))


add_extras = guide_only(act_view(npcs.add_extras, count=NewNpcForm.base_fields["count"]))
set_hidden = guide_only(act_view(npcs.set_hidden, hidden=lambda posted: "shown" not in posted))
put_away = guide_only(act_view(lifecycle.retire))
