"""The library's pages. Players read it; the guide edits it."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaigns.access import guide_only, seated, seats_of
from campaigns.models import Seat
from campaigns.responses import go_to, key_of, page
from toolkit.forms import IdField
from toolkit.refusals import EditClash, cleaned, valid
from toolkit.text import folded

from .. import library
from ..hooks import persona_hooks, shelf_of
from ..models import LibraryItem
from ..shelves import Shelf
from .differences import DifferenceCheck, sheets_using

ITEMS_A_PAGE = 60


class StateForm(forms.Form):
    state = forms.ChoiceField(choices=LibraryItem.State.choices)


class SourceForm(forms.Form):
    source = IdField(label="Campaign")
    replace = forms.BooleanField(required=False)


@seated
def shelf(request: HttpRequest, seat: Seat, slug: str = "") -> HttpResponse:
    campaign, shelves = seat.campaign, persona_hooks(seat.campaign.game).shelves
    shelf = shelf_of(campaign, slug) if slug else shelves[0]
    contents, search = shelf.contents(campaign), request.GET.get("search", "")[:80]
    in_archive = seat.is_guide and "archive" in request.GET
    listed = contents.all.keys() - contents.not_archived.keys() if in_archive else contents.offered_to(seat)
    wanted = folded(search)
    keys = [key for name, key in contents.keys_by_name.items() if key in listed and wanted in name]
    keys_page = Paginator(keys, ITEMS_A_PAGE).get_page(request.GET.get("page"))
    return page(
        request,
        seat,
        "personas/library/shelf.html",
        shelves=shelves,
        shelf=shelf,
        contents=contents,
        keys_page=keys_page,
        search=search,
        in_archive=in_archive,
    )


@guide_only
def item(request: HttpRequest, seat: Seat, slug: str, item_id: int | None = None) -> HttpResponse:
    """Edit an item, or with no id add one."""
    campaign = seat.campaign
    shelf = shelf_of(campaign, slug)
    item = None if item_id is None else get_object_or_404(shelf.items(campaign), pk=item_id)
    key = item.key if item else None
    form = shelf.form(request.POST or None, shelf=shelf, campaign=campaign, key=key)
    opened = request.POST.get("opened", form.contents.all[key].digest if key else "")
    if form.is_valid():
        check, hidden = DifferenceCheck(seat), "hidden" in request.POST
        try:
            library.save_item(seat, key_of(request), shelf, key, form.values(), hidden, opened)
        except EditClash as clash:
            form.add_error(None, f"{clash} Saving again replaces it with what is below.")
            opened = form.contents.all[str(key)].digest
        else:
            messages.success(request, f"{form.cleaned_data['name']} is saved.")
            return check.onward(request, campaign.url("shelf", slug))
    users = sheets_using(form.contents.all[key], seat) if key else []
    context = {"shelf": shelf, "item": item, "form": form, "users": users, "opened": opened}
    return page(request, seat, "personas/library/item.html", 422 if form.errors else 200, **context)


def _edits(request: HttpRequest, seat: Seat, shelf: Shelf, item_id: int) -> dict[str, Any] | None:
    """What the item's form holds, if it was sent along with another of the page's buttons."""
    if "opened" not in request.POST:
        return None
    key = get_object_or_404(shelf.items(seat.campaign), pk=item_id).key
    return valid(shelf.form(request.POST, shelf=shelf, campaign=seat.campaign, key=key)).values()


@require_POST
@guide_only
def set_state(request: HttpRequest, seat: Seat, slug: str, item_id: int) -> HttpResponse:
    shelf, state = shelf_of(seat.campaign, slug), cleaned(StateForm(request.POST))["state"]
    edits, opened = _edits(request, seat, shelf, item_id), request.POST.get("opened", "")
    check = DifferenceCheck(seat)
    library.set_item_state(seat, key_of(request), shelf, item_id, state, edits, opened)
    messages.success(request, f"It is now {state}. Sheets that have it keep it.")
    return check.onward(request, seat.campaign.url("shelf", slug))


@require_POST
@guide_only
def copy_item(request: HttpRequest, seat: Seat, slug: str, item_id: int) -> HttpResponse:
    shelf = shelf_of(seat.campaign, slug)
    library.copy_item(seat, key_of(request), shelf, item_id, _edits(request, seat, shelf, item_id))
    return go_to(request, seat.campaign.url("item", slug, shelf.items(seat.campaign).latest("pk").pk))


@guide_only
def copy_library(request: HttpRequest, seat: Seat) -> HttpResponse:
    guided = seats_of(seat.user).filter(role=Seat.Role.GUIDE, campaign__game_key=seat.campaign.game_key)
    others = guided.exclude(pk=seat.pk).select_related("campaign")
    if request.method != "POST":
        return page(request, seat, "personas/library/copy.html", sources=[other.campaign for other in others])
    choice = cleaned(SourceForm(request.POST))
    source = get_object_or_404(others, campaign_id=choice["source"]).campaign
    check = DifferenceCheck(seat)
    messages.success(
        request, library.copy_library(seat, key_of(request), source, choice["replace"]).entry.text
    )
    return check.onward(request, seat.campaign.url("library"))
