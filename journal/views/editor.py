"""The editor, and what it asks for as someone types."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.access import seated
from campaigns.acts import Receipt
from campaigns.entries import NoteEdit
from campaigns.models import Note, Seat
from campaigns.models.journal import Readers
from campaigns.responses import go_to, key_of, page
from toolkit import pictures
from toolkit.forms import LineField
from toolkit.refusals import EditClash, NotAllowed, Refusal, cleaned, obstacle

from .. import kinds, notes
from ..directory import Directory
from ..forms import NoteForm, PageTextForm, as_typed
from ..linking import PageLinks
from ..pictures import PICTURE_SIDE
from ..reading import as_edited, sections_of, seen_note
from ..rights import editable_note, require_lockable, require_readers
from ..saving import require_few_passages

MOST_COMPLETIONS = 6


class TitleForm(forms.Form):
    title = LineField(max_length=120, required=False)
    kind = LineField(max_length=30, required=False)


def address_written(seat: Seat, receipt: Receipt) -> str:
    return seat.campaign.url("journal-note", receipt.entry.read(NoteEdit).note)


def _writing(request: HttpRequest) -> notes.Writing:
    values, upload = cleaned(NoteForm(request.POST)), request.FILES.get("picture")
    jpeg = pictures.as_jpeg(pictures.opened(upload, PICTURE_SIDE)) if upload else None
    return notes.Writing(**values, jpeg=jpeg)


def _editor(request: HttpRequest, seat: Seat, note: Note) -> HttpResponse:
    return page(
        request,
        seat,
        "journal/editor.html",
        note=note,
        as_typed=as_typed,
        kinds=kinds.in_order({*kinds.USUAL, note.kind, *(each.kind for each in Directory(seat).pages)}),
        can_lock=note.is_handout or not obstacle(require_lockable, note, seat),
        choices=[readers for readers in Readers if not obstacle(require_readers, note, seat, readers)],
    )


@seated
def new(request: HttpRequest, seat: Seat) -> HttpResponse:
    if not seat.plays:
        raise NotAllowed("You can read this journal, but not write in it.")
    if request.method != "POST":
        asked = cleaned(TitleForm(request.GET))
        return _editor(
            request, seat, notes.blank_note(seat, title=asked["title"], kind=asked["kind"] or "note")
        )
    return go_to(request, address_written(seat, notes.add(seat, key_of(request), _writing(request))))


@seated
def edit(request: HttpRequest, seat: Seat, note_id: int) -> HttpResponse:
    if request.method != "POST":
        return _editor(request, seat, as_edited(editable_note(seat, note_id), seat))
    if not Note.objects.visible_to(seat).filter(pk=note_id).exists():
        raise Refusal("This page has been deleted, or is no longer shared. Copy your text into a new one.")
    try:
        digests = (request.POST.get(name, "") for name in ("opened_digest", "replaced_digest"))
        notes.edit(seat, key_of(request), note_id, _writing(request), *digests)
    except EditClash:
        return page(request, seat, "journal/clash.html", note=as_edited(seen_note(seat, note_id), seat))
    return go_to(request, seat.campaign.url("journal-note", note_id))


@require_POST
@seated
def preview(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Of what was typed, and nothing that is stored."""
    text = cleaned(PageTextForm(request.POST))["text"]
    require_few_passages(text)
    return page(request, seat, "journal/preview.html", sections=list(sections_of(text, PageLinks(seat))))


@seated
def names(request: HttpRequest, seat: Seat) -> HttpResponse:
    """What `[[` completes."""
    directory = Directory(seat)
    found = directory.completing(cleaned(TitleForm(request.GET))["title"], MOST_COMPLETIONS)
    options = [(name, each, link) for name, each in found if (link := directory.link_to(each, name))]
    return page(request, seat, "journal/names.html", options=options)
