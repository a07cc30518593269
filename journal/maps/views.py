"""A map's own page, its pins, and its pictures."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaigns.access import View, seated
from campaigns.acts import Receipt
from campaigns.models import Note, Seat
from campaigns.responses import go_to, key_of, page
from toolkit.forms import PlaceForm, WholeNumberField
from toolkit.pictures import MEGABYTES, served
from toolkit.pyramids import TILE_SIDE
from toolkit.refusals import Refusal, cleaned
from toolkit.web import saved_as

from ..directory import Directory
from ..forms import OpenLineField
from ..map_pictures import full_size_jpeg, overview_jpeg
from ..models import Map, Pin, Tile
from ..models.maps import ACROSS
from ..pictures import face_digests
from . import keeping, pins, tiles

PREVIEW_SIDE = 1000


class SpotForm(forms.Form):
    x = WholeNumberField(0, ACROSS)
    y = WholeNumberField(0, ACROSS)


class PartyForm(forms.Form):
    x = WholeNumberField(0, ACROSS, required=False)
    y = WholeNumberField(0, ACROSS, required=False)


class HidingForm(forms.Form):
    is_hidden = forms.BooleanField(required=False)


class PinForm(SpotForm, HidingForm):
    name = OpenLineField(label="Page", max_length=500)
    is_new = forms.BooleanField(required=False)


def _with_pins(request: HttpRequest, seat: Seat, note_id: int, template: str, **more: Any) -> HttpResponse:
    note, map = pins.seen_map(seat, note_id)
    seen = pins.seen_pins(seat, note.pins.all())
    mapped = set(Map.objects.filter(campaign=seat.campaign_id).values_list("note", flat=True))
    more |= {"note": note, "map": map, "pins": seen, "mapped": mapped - {note_id}}
    return page(request, seat, f"journal/maps/{template}.html", quarter_of=pins.quarter_of, **more)


@seated
def whole_page(request: HttpRequest, seat: Seat, note_id: int) -> HttpResponse:
    # The way back out: maps on which the reader sees a pin that opens this one.
    leading_here = Pin.objects.filter(target=note_id, note__map__isnull=False).exclude(note=note_id)
    wider = Directory(seat).among(pins.unhidden(seat, leading_here).values_list("note", flat=True))
    return _with_pins(request, seat, note_id, "map", wider=wider, tile_side=TILE_SIDE, across=ACROSS)


@seated
def pin_list(request: HttpRequest, seat: Seat, note_id: int) -> HttpResponse:
    """An open map asks now and then. Nothing is sent if the campaign is still at the revision `after`."""
    if cleaned(PlaceForm(request.GET))["after"] == seat.campaign.revision:
        return HttpResponse(status=204)
    return _with_pins(request, seat, note_id, "pins")


@seated
def pin(request: HttpRequest, seat: Seat, note_id: int, pin_id: int) -> HttpResponse:
    note, _ = pins.seen_map(seat, note_id)
    seen = pins.seen_pin(seat, note, pin_id)
    target = seen.page.pk
    opening, face = face_digests(seat, [target]).get(target, ("", ""))
    has_map = target != note_id and Map.objects.filter(note=target).exists()
    return page(
        request,
        seat,
        "journal/maps/pin.html",
        note=note,
        pin=seen,
        opening=opening,
        face=face,
        has_map=has_map,
    )


def _changes_pins(perform: Callable[..., Receipt], form: type[forms.Form] = forms.Form) -> View:
    """The answer is the list of pins, from which the map draws them."""

    @require_POST
    @seated
    def view(request: HttpRequest, seat: Seat, **ids: int) -> HttpResponse:
        perform(seat, key_of(request), *ids.values(), **cleaned(form(request.POST)))
        seat.campaign.refresh_from_db(fields=["revision", "journal_stamp"])
        return _with_pins(request, seat, ids["note_id"], "pins")

    return view


add_pin = _changes_pins(pins.add_pin, PinForm)
move_pin = _changes_pins(pins.move_pin, SpotForm)
hide_pin = _changes_pins(pins.hide_pin, HidingForm)
remove_pin = _changes_pins(pins.remove_pin)
move_party = _changes_pins(pins.move_party, PartyForm)


@seated
def change(request: HttpRequest, seat: Seat, note_id: int) -> HttpResponse:
    note, map = keeping.mappable_note(seat, note_id)
    if request.method != "POST":
        limits = {"megabytes": MEGABYTES, "longest_side": tiles.MAP_SIDE}
        return page(request, seat, "journal/maps/change.html", note=note, map=map, **limits)
    if not (upload := request.FILES.get("upload")):
        raise Refusal("Choose a picture first.")
    keeping.set_map(seat, key_of(request), note_id, upload, request.POST.get("shown", ""))
    return go_to(request, note.url("map"))


@require_POST
@seated
def remove(request: HttpRequest, seat: Seat, note_id: int) -> HttpResponse:
    keeping.remove_map(seat, key_of(request), note_id, request.POST.get("shown", ""))
    return go_to(request, seat.campaign.url("journal-note", note_id))


@seated
def tile(request: HttpRequest, seat: Seat, note_id: int, stamp: str, **square: int) -> HttpResponse:
    notes = Note.objects.visible_to(seat).filter(pk=note_id)
    return served(get_object_or_404(Tile, map__note__in=notes, map__stamp=stamp, **square).jpeg)


@seated
def preview(request: HttpRequest, seat: Seat, note_id: int, stamp: str) -> HttpResponse:
    _, map = pins.seen_map(seat, note_id)
    if map.stamp != stamp:
        raise Http404
    return served(overview_jpeg(map, PREVIEW_SIDE))


@seated
def download(request: HttpRequest, seat: Seat, note_id: int) -> HttpResponse:
    note, map = pins.seen_map(seat, note_id)
    return HttpResponse(full_size_jpeg(map), "image/jpeg", headers=saved_as(note.title, suffix="jpg"))
