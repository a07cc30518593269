"""Reading a page."""

from django import forms
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from campaigns.access import seated
from campaigns.models import Note, Seat
from campaigns.responses import act_view, is_htmx, page
from toolkit.forms import IdField
from toolkit.refusals import cleaned, obstacle

from .. import deleting, secrets, sharing
from ..backlinks import backlinks_to, places_around
from ..linking import PageLinks
from ..maps.keeping import require_mappable
from ..passages import secrets_in
from ..reading import (
    as_read,
    below_title,
    facts_of,
    folder_of,
    has_source,
    seat_of,
    sections_of,
)
from ..rights import require_deletable
from .editor import TitleForm, address_written
from .secrets import Tellings


class ReaderForm(forms.Form):
    persona = IdField(required=False)


@seated
def note(request: HttpRequest, seat: Seat, note_id: int) -> HttpResponse:
    """The table opens it in the dialog. A guide can read it as one persona knows it."""
    stored = get_object_or_404(
        Note.objects.visible_to(seat).select_related("author__user", "persona", "map"), pk=note_id
    )
    hearers = secrets.hearers_for(seat) if seat.is_guide or secrets_in(stored.text) else []
    persona_id = cleaned(ReaderForm(request.GET))["persona"] if seat.is_guide else None
    persona = next((each for each in hearers if each.pk == persona_id), None)
    if persona_id and not persona:
        raise Http404
    reader = seat_of(persona, seat) if persona else seat
    shown = as_read(stored, reader, persona)
    links, in_dialog = PageLinks(reader, folder_of(stored)), is_htmx(request)
    listing = links.directory.get(note_id)
    sections = list(sections_of(below_title(shown), links, deeper=in_dialog))
    has_secrets = any(section.key for section in sections)
    learnings = secrets.learnings_seen(reader, Q(secret__note=stored), persona) if has_secrets else {}
    return page(
        request,
        seat,
        "journal/note_dialog.html" if in_dialog else "journal/note.html",
        note=shown,
        reader=reader,
        persona=persona,
        is_known=bool(listing),
        links=links,
        sections=sections if listing else [section for section in sections if section.key],
        facts=list(facts_of(shown, links)) if listing else [],
        places=places_around(shown.place, folder_of(stored), links.directory) if listing else [],
        backlinks=backlinks_to(listing, reader, persona) if listing else None,
        tellings=Tellings(reader, hearers, learnings, [stored]),
        hearers=hearers,
        has_source=has_source(stored, seat),
        can_map=not obstacle(require_mappable, stored, seat),
        can_delete=not obstacle(require_deletable, stored, seat),
    )


@seated
def unwritten(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Where a link leads if its reader has no such page."""
    title = cleaned(TitleForm(request.GET))["title"]
    if written := PageLinks(seat).directory.resolve(title):
        return redirect(seat.campaign.url("journal-note", written.pk))
    return page(
        request, seat, "journal/unwritten.html", title=title or "Untitled", in_dialog=is_htmx(request)
    )


reveal = seated(act_view(sharing.reveal, then="table"))
delete = seated(act_view(deleting.delete, then="deleted-notes"))
bring_back = seated(act_view(deleting.bring_back, then=address_written))
