"""The journal's front, and its longer lists."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.access import guide_only, seated
from campaigns.models import Seat
from campaigns.models.journal import Readers
from campaigns.responses import go_to, key_of, page
from toolkit.forms import IdField, KeyField, LineField, PlaceForm
from toolkit.refusals import Refusal, cleaned
from toolkit.text import counted, folded, short_digest

from .. import kinds, sharing
from ..backlinks import backlinks_to
from ..deleting import deleted_notes
from ..directory import Directory, Listing
from ..index import holding
from ..pictures import face_digests

NOTES_A_PAGE = 50
NOTES_A_CHAPTER = 8
MOST_CHAPTERS = 12
MOST_TAGS = 40


class FindForm(PlaceForm):
    search = LineField(max_length=80, required=False)
    kind = KeyField(max_length=30, required=False)
    tag = KeyField(max_length=120, required=False)
    folder = forms.CharField(max_length=500, required=False)
    readers = forms.ChoiceField(choices=Readers.choices, required=False)
    linking = IdField(required=False)
    within = IdField(required=False)
    all = forms.BooleanField(required=False)


class SharingForm(FindForm):
    new_readers = forms.ChoiceField(choices=[(each, each) for each in (Readers.SHARED, Readers.GUIDES)])
    whole_list = forms.CharField(required=False)
    """The digest of the list that was shown, if all of it is meant."""


class Line(NamedTuple):
    page: Listing
    opening: str
    face: str


def lines_of(seat: Seat, pages: Iterable[Listing]) -> dict[int, Line]:
    by_id = {each.pk: each for each in pages}
    faces = face_digests(seat, list(by_id))
    return {pk: Line(each, *faces.get(pk, ("", ""))) for pk, each in by_id.items()}


@seated
def contents(request: HttpRequest, seat: Seat) -> HttpResponse:
    asked, directory = cleaned(FindForm(request.GET)), Directory(seat)
    if any(asked.values()):
        return _list(request, seat, asked)
    by_kind = defaultdict(list)
    for each in directory.pages:
        by_kind[each.kind].append(each)
    order = kinds.in_order(by_kind)
    chapters = {kind: _newest(by_kind[kind]) for kind in order if kind in (*order[:MOST_CHAPTERS], "note")}
    tags = Counter(tag for each in directory.pages for tag in each.tags.splitlines())
    folders = (
        Counter(each.folder for each in directory.pages if "/" in each.path)
        if seat.is_guide
        else Counter[str]()
    )
    return page(
        request,
        seat,
        "journal/contents.html",
        counts={kind: len(by_kind[kind]) for kind in order},
        chapters=chapters,
        lines=lines_of(seat, (each for shown in chapters.values() for each in shown)),
        tags=sorted(tags.most_common(MOST_TAGS)),
        folders=sorted(folders.most_common(MOST_TAGS)),
    )


def _newest(pages: list[Listing]) -> list[Listing]:
    """Still by title."""
    oldest = sorted(each.pk for each in pages)[-NOTES_A_CHAPTER:][0]
    return [each for each in pages if each.pk >= oldest]


def _found(seat: Seat, asked: dict[str, Any]) -> list[Listing]:
    directory = Directory(seat)
    found = directory.pages
    if asked["linking"] or asked["within"]:
        target = directory.get(asked["linking"] or asked["within"])
        found = backlinks_to(target, seat)[bool(asked["within"])] if target else []
    if asked["search"]:
        holders = set(holding(asked["search"], seat))
        found = sorted((each for each in found if each.pk in holders), key=lambda each: -each.pk)
    for name in filter(asked.get, ("kind", "readers")):
        found = [each for each in found if getattr(each, name) == asked[name]]
    if tag := folded(asked["tag"]):
        found = [each for each in found if each.tags and tag in map(folded, each.tags.splitlines())]
    if asked["folder"] and seat.is_guide:
        found = [each for each in found if each.path.startswith(f"{asked['folder']}/")]
    return found


def _digest(found: list[Listing]) -> str:
    return short_digest(str([each.pk for each in found]))


def _filters(asked: dict[str, Any]) -> dict[str, Any]:
    return {
        name: asked[name]
        for name in FindForm.base_fields
        if asked[name] and name not in PlaceForm.base_fields
    }


def _list(request: HttpRequest, seat: Seat, asked: dict[str, Any]) -> HttpResponse:
    """What a search finds is newest first, and goes on from `before`. Other lists are by title."""
    found = _found(seat, asked)
    if asked["before"]:
        rest = [each for each in found if each.pk < asked["before"]]
    else:
        rest = found[next((at for at, each in enumerate(found, 1) if each.pk == asked["after"]), 0) :]
    letters: dict[str, int] = {}
    if len(found) > NOTES_A_PAGE and not asked["search"]:
        for earlier, each in zip([0, *(each.pk for each in found)], found, strict=False):
            letters.setdefault(each.sort_key[:1] if each.sort_key[:1].isalpha() else "#", earlier)
    return page(
        request,
        seat,
        "journal/list.html",
        asked=asked,
        filters=_filters(asked),
        about=Directory(seat).get(asked["linking"] or asked["within"]),
        lines=list(lines_of(seat, rest[:NOTES_A_PAGE]).values()),
        more=len(rest) > NOTES_A_PAGE,
        count=len(found),
        letters=dict(list(letters.items())[:60]),
        list_digest=_digest(found),
    )


@require_POST
@guide_only
def share(request: HttpRequest, seat: Seat) -> HttpResponse:
    asked = cleaned(SharingForm(request.POST))
    found, ticked = _found(seat, asked), set(request.POST.getlist("note"))
    if asked["whole_list"] and asked["whole_list"] != _digest(found):
        raise Refusal("This list has changed since it was drawn. Reload it.")
    chosen = [each for each in found if asked["whole_list"] or str(each.pk) in ticked]
    sharing.set_readers(seat, key_of(request), [each.pk for each in chosen], asked["new_readers"])
    count = counted(sum(each.readers != Readers.PRIVATE for each in chosen), "page")
    can = "can now" if asked["new_readers"] == Readers.SHARED else "can no longer"
    messages.success(request, f"The table {can} read {count}.")
    return go_to(request, f"{seat.campaign.url('journal')}?{urlencode(_filters(asked))}")


@seated
def deleted(request: HttpRequest, seat: Seat) -> HttpResponse:
    notes = deleted_notes(seat).only("campaign", "title", "kind", "deleted_at").order_by("-pk")
    if before := cleaned(PlaceForm(request.GET))["before"]:
        notes = notes.filter(pk__lt=before)
    listed = list(notes[: NOTES_A_PAGE + 1])
    return page(
        request, seat, "journal/deleted.html", notes=listed[:NOTES_A_PAGE], more=len(listed) > NOTES_A_PAGE
    )
