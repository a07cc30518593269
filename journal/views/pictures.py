"""Pictures in and out. A digest in an address makes it change with the picture."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaigns.access import seated
from campaigns.models import NotePicture, Seat
from campaigns.responses import key_of
from toolkit.pictures import as_jpeg, opened, served
from toolkit.refusals import NotAllowed, Refusal

from .. import pictures
from ..reading import seen_note


@seated
def of_note(request: HttpRequest, seat: Seat, note_id: int, digest: str) -> HttpResponse:
    return served(get_object_or_404(NotePicture, note=seen_note(seat, note_id)).jpeg)


@seated
def face(request: HttpRequest, seat: Seat, note_id: int, digest: str) -> HttpResponse:
    return served(pictures.face_of(seen_note(seat, note_id), seat))


@seated
def in_text(request: HttpRequest, seat: Seat, digest: str) -> HttpResponse:
    return served(pictures.seen_picture(seat, digest))


@require_POST
@seated
def add(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The answer is what the editor puts in its text."""
    if not seat.plays:
        raise NotAllowed("You can read this journal, but not write in it.")
    if not (upload := request.FILES.get("upload")):
        raise Refusal("Choose a picture first.")
    jpeg = as_jpeg(opened(upload, pictures.PICTURE_SIDE))
    pictures.add_picture(seat, key_of(request), jpeg)
    return HttpResponse(f"![[{pictures.name_of(jpeg)}]]", content_type="text/plain; charset=utf-8")
