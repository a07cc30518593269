"""What points to a page, in words that one seat may read."""

from typing import NamedTuple

from campaigns.models import Seat
from personas.models import Persona

from .directory import Directory, Listing, name_in
from .models import Link
from .models.index import in_known_passages


class Backlinks(NamedTuple):
    linking: list[Listing]
    within: list[Listing]
    """The pages that lie in it."""


def backlinks_to(page: Listing, seat: Seat, persona: Persona | None = None) -> Backlinks:
    directory, names = Directory(seat), {name_in(name) for _, name in page.link_names()}
    links = Link.objects.filter(in_known_passages(seat, persona), campaign=seat.campaign_id, name__in=names)
    leads_here: dict[tuple[str, str], bool] = {}
    sources: dict[bool, list[int]] = {False: [], True: []}
    for note_id, target, is_place in links.values_list("note", "target", "is_place"):
        if note_id != page.pk and (source := directory.get(note_id)):
            if (written := (target, source.folder)) not in leads_here:
                leads_here[written] = directory.resolve(*written) is page
            if leads_here[written]:
                sources[is_place].append(note_id)
    return Backlinks(directory.among(sources[False]), directory.among(sources[True]))


def places_around(place: str, folder: str, directory: Directory) -> list[Listing]:
    """Where a page lies, then where that lies."""
    page = directory.resolve(place, folder) if place else None
    around: list[Listing] = []
    while page and page not in around and len(around) < 5:
        around.append(page)
        page = directory.resolve(page.place, page.folder) if page.place else None
    return around
