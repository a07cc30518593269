"""The pictures in pages' texts, and the small faces in lists of pages."""

from collections.abc import Callable, Iterable
from io import BytesIO

from django.db.models import Exists, Q
from django.http import Http404
from django.shortcuts import get_object_or_404
from PIL import Image, ImageOps

from campaigns.acts import Act, act
from campaigns.entries import NoteEdit
from campaigns.models import Note, NotePicture, Seat
from campaigns.models.journal import Readers, read_by
from personas.models import Portrait
from toolkit.refusals import Refusal
from toolkit.text import short_digest

from .map_pictures import overview_jpeg
from .models import Link, Map, Picture, Words
from .models.index import in_known_passages

PICTURE_SIDE = 1600
FACE_SIDE = 240
PICTURE_LIMIT = 20_000

SHOWN_ELSEWHERE: list[Callable[[Seat, str], bool]] = []
"""Each says whether a text outside the journal, which the seat may read, has a picture of that name."""


def name_of(jpeg: bytes) -> str:
    return f"{short_digest(jpeg)}.jpg"


def require_room_for_pictures(seat: Seat, more: int = 1) -> None:
    if Picture.objects.filter(campaign=seat.campaign_id).count() + more > PICTURE_LIMIT:
        raise Refusal(f"The texts of a journal hold at most {PICTURE_LIMIT:,} pictures.")


def keep_picture(seat: Seat, jpeg: bytes, *, is_own: bool = True) -> None:
    fields = {"jpeg": jpeg, "uploader": seat if is_own else None}
    Picture.objects.defer("jpeg").get_or_create(
        campaign_id=seat.campaign_id, digest=short_digest(jpeg), defaults=fields
    )


def set_heads_aside(seat: Seat, notes: Iterable[Note], *, is_own: bool = False) -> None:
    """Takes the pictures from the heads of these pages, and keeps them for Restore."""
    for head in NotePicture.objects.filter(note__in=notes):
        keep_picture(seat, bytes(head.jpeg), is_own=is_own)
        head.delete()


@act
def add_picture(act: Act, jpeg: bytes) -> None:
    require_room_for_pictures(act.seat)
    keep_picture(act.seat, jpeg)
    act.log(NoteEdit(), f"{act.seat} added a picture to the journal.")


def seen_picture(seat: Seat, digest: str) -> bytes:
    """If words that the seat may read show it, or it is still the seat's alone."""
    links = Link.objects.filter(campaign=seat.campaign_id, name=f"{digest}.jpg")
    # A secret can be told from a page that stays hidden.
    told = ~Q(key="") & ~Q(note__readers=Readers.PRIVATE)
    known = links.filter(in_known_passages(seat), read_by(seat, "note__") | told, note__deleted_at=None)
    is_seen = Q(Exists(known))
    if not seat.is_borrowed:
        is_seen |= Q(uploader=seat.pk)
    pictures = Picture.objects.filter(campaign=seat.campaign_id, digest=digest)
    if picture := pictures.filter(is_seen).first():
        return bytes(picture.jpeg)
    if not any(shows(seat, f"{digest}.jpg") for shows in SHOWN_ELSEWHERE):
        raise Http404
    return bytes(get_object_or_404(pictures).jpeg)


def face_digests(seat: Seat, note_ids: list[int]) -> dict[int, tuple[str, str]]:
    """By each page's id: its opening words, and what its face is made from, if anything."""
    fields = ("note", "opening", "note__picture_digest", "note__persona__portrait_digest", "face")
    words = Words.objects.filter(note__in=note_ids, key="")
    rows = words.values_list(*fields, "note__persona__hidden", "note__map__stamp")
    return {
        note_id: (
            opening,
            own or (portrait if seat.is_guide or not is_hidden else "") or first or stamp or "",
        )
        for note_id, opening, own, portrait, first, is_hidden, stamp in rows
    }


def face_of(note: Note, seat: Seat) -> bytes:
    """Its own picture, or else its persona's portrait, the first in its open text, or its map."""
    _, digest = face_digests(seat, [note.pk]).get(note.pk, ("", ""))
    if note.picture_digest:
        jpeg = get_object_or_404(NotePicture, note=note).jpeg
    elif digest and note.persona and digest == note.persona.portrait_digest:
        jpeg = get_object_or_404(Portrait, persona=note.persona).jpeg
    elif drawn := Map.objects.filter(note=note, stamp=digest).first():
        jpeg = overview_jpeg(drawn, 2 * FACE_SIDE)
    else:
        jpeg = get_object_or_404(Picture, campaign=note.campaign_id, digest=digest).jpeg
    with Image.open(BytesIO(jpeg)) as whole:
        whole.draft("RGB", (FACE_SIDE, FACE_SIDE))
        face = ImageOps.fit(whole.convert("RGB"), (FACE_SIDE, FACE_SIDE), centering=(0.5, 0.3))
    face.save(saved := BytesIO(), "JPEG", quality=80)
    return saved.getvalue()
