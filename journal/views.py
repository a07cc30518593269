"""The journal's pages."""

import re

from django import forms
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaigns.access import seated
from campaigns.entries import NoteEdit
from campaigns.models import Note, NotePicture, Seat
from campaigns.responses import act_view, go_to, is_htmx, key_of, page
from toolkit import pictures
from toolkit.forms import LineField, PlaceForm, TextForm
from toolkit.refusals import EditClash, NotAllowed, Refusal, cleaned

from . import notes
from .handout_cards import seen_note

NOTES_A_PAGE = 50


class FindForm(PlaceForm):
    search = LineField(max_length=80, required=False)


class NoteForm(TextForm):
    title = LineField(max_length=120, error_messages={"required": "Give the note a title."})
    readers = forms.ChoiceField(choices=Note.Readers.choices, required=False)
    is_handout = forms.BooleanField(required=False)
    caption = LineField(max_length=200, required=False)
    remove_picture = forms.BooleanField(required=False)


def _writing(request: HttpRequest) -> notes.Writing:
    values, upload = cleaned(NoteForm(request.POST)), request.FILES.get("picture")
    jpeg = pictures.as_jpeg(pictures.opened(upload, notes.PICTURE_SIDE)) if upload else None
    return notes.Writing(**values, jpeg=jpeg)


@seated
def index(request: HttpRequest, seat: Seat) -> HttpResponse:
    asked = cleaned(FindForm(request.GET))
    found = Note.objects.visible_to(seat).select_related("author__user").defer("text").order_by("-pk")
    # Not `icontains`, which on SQLite ignores case in ASCII alone.
    for word in map(re.escape, asked["search"].split()):
        found = found.filter(Q(title__iregex=word) | Q(text__iregex=word))
    if asked["before"]:
        found = found.filter(pk__lt=asked["before"])
    listed = list(found[: NOTES_A_PAGE + 1])
    more = len(listed) > NOTES_A_PAGE
    return page(request, seat, "journal/notes.html", notes=listed[:NOTES_A_PAGE], more=more, **asked)


@seated
def note(request: HttpRequest, seat: Seat, note_id: int) -> HttpResponse:
    """The table opens it in the dialog."""
    template = "journal/handout.html" if is_htmx(request) else "journal/note.html"
    return page(request, seat, template, note=seen_note(seat, note_id))


@seated
def new(request: HttpRequest, seat: Seat) -> HttpResponse:
    if not seat.plays:
        raise NotAllowed("You can read this journal, but not write in it.")
    if request.method != "POST":
        readers = Note.Readers.GUIDES if seat.is_guide else Note.Readers.PRIVATE
        blank = Note(campaign=seat.campaign, author=seat, readers=readers, is_by_guide=seat.is_guide)
        return page(request, seat, "journal/editor.html", note=blank)
    receipt = notes.add(seat, key_of(request), _writing(request))
    return go_to(request, seat.campaign.url("journal-note", receipt.entry.read(NoteEdit).note))


@seated
def edit(request: HttpRequest, seat: Seat, note_id: int) -> HttpResponse:
    if request.method != "POST":
        return page(request, seat, "journal/editor.html", note=notes.editable_note(seat, note_id))
    if not Note.objects.visible_to(seat).filter(pk=note_id).exists():
        raise Refusal("This note has been deleted, or is no longer shared. Copy your text into a new one.")
    try:
        digests = (request.POST.get(name, "") for name in ("opened_digest", "replaced_digest"))
        notes.edit(seat, key_of(request), note_id, _writing(request), *digests)
    except EditClash:
        return page(request, seat, "journal/clash.html", note=seen_note(seat, note_id))
    return go_to(request, seat.campaign.url("journal-note", note_id))


@require_POST
@seated
def preview(request: HttpRequest, seat: Seat) -> HttpResponse:
    return page(request, seat, "journal/preview.html", **cleaned(TextForm(request.POST)))


reveal = seated(act_view(notes.reveal, then="table"))
delete = seated(act_view(notes.delete, then="journal"))


@seated
def picture(request: HttpRequest, seat: Seat, note_id: int, digest: str) -> HttpResponse:
    """The digest only makes the address change with the picture."""
    return pictures.served(get_object_or_404(NotePicture, note=seen_note(seat, note_id)).jpeg)
