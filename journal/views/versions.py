"""A page's history."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.access import seated
from campaigns.models import Seat
from campaigns.responses import go_to, key_of, page
from toolkit.forms import PlaceForm
from toolkit.refusals import NotAllowed, cleaned

from .. import notes
from ..past import versions_seen
from ..reading import as_edited, has_source, seen_note
from ..versions import changes_among


@seated
def history(request: HttpRequest, seat: Seat, note_id: int) -> HttpResponse:
    note = seen_note(seat, note_id)
    if not has_source(note, seat):
        raise NotAllowed("A page's history is for those who can edit it.")
    changes, older = changes_among(versions_seen(note, seat), cleaned(PlaceForm(request.GET))["before"])
    return page(
        request, seat, "journal/history.html", note=as_edited(note, seat), changes=changes, older=older
    )


@require_POST
@seated
def restore(request: HttpRequest, seat: Seat, note_id: int, version_id: int) -> HttpResponse:
    notes.restore(seat, key_of(request), note_id, version_id)
    return go_to(request, seat.campaign.url("journal-note", note_id))
