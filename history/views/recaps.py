"""Reading a recap, and the guide's editor for it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaigns.access import guide_only, seated
from campaigns.models import Seat
from campaigns.responses import go_to, key_of, page
from journal.versions import changes_among
from rolls.models import Recap
from toolkit.forms import PlaceForm, TextForm
from toolkit.refusals import EditClash, cleaned
from toolkit.web import saved_as

from .. import recaps
from ..recap_drafts import first_draft


def _recap(seat: Seat, number: int) -> Recap:
    return recaps.recap_of(get_object_or_404(seat.campaign.sessions.select_related("recap"), number=number))


@seated
def recap(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    shown = _recap(seat, number)
    return page(request, seat, "history/recap.html", recap=shown, markdown=recaps.as_markdown(shown))


@seated
def download(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    shown = get_object_or_404(Recap.objects.published(seat.campaign), session__number=number)
    return HttpResponse(
        recaps.as_markdown(shown),
        content_type="text/markdown; charset=utf-8",
        headers=saved_as(seat.campaign, f"Session {number}", suffix="md"),
    )


@guide_only
def edit(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    if request.method != "POST":
        saved = _recap(seat, number)
        text = saved.draft or first_draft(saved.session)
        return page(request, seat, "history/recap_editor.html", recap=saved, text=text)
    text, publish = cleaned(TextForm(request.POST))["text"], "publish" in request.POST
    try:
        recaps.write(seat, key_of(request), number, text, request.POST.get("opened_digest", ""), publish)
    except EditClash:
        return page(request, seat, "history/recap_clash.html", recap=_recap(seat, number))
    messages.success(request, "The recap is published." if publish else "The draft is saved.")
    return go_to(request, seat.campaign.url("recap" if publish else "edit-recap", number))


@guide_only
def fresh_draft(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    """Shown beside the saved draft, for when the log has changed since."""
    text = first_draft(_recap(seat, number).session)
    return page(request, seat, "history/fresh_draft.html", text=text)


@require_POST
@guide_only
def withdraw(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    recaps.withdraw(seat, key_of(request), number)
    return go_to(request, seat.campaign.url("edit-recap", number))


@guide_only
def history(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    shown = _recap(seat, number)
    changes, older = changes_among(recaps.versions_of(shown), cleaned(PlaceForm(request.GET))["before"])
    return page(request, seat, "history/recap_history.html", recap=shown, changes=changes, older=older)


@require_POST
@guide_only
def restore(request: HttpRequest, seat: Seat, number: int, version_id: int) -> HttpResponse:
    recaps.restore(seat, key_of(request), number, version_id)
    messages.success(request, "That version is the draft again.")
    return go_to(request, seat.campaign.url("edit-recap", number))
