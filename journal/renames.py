"""Links follow a renamed page by its former title. Where that leads astray, they are rewritten."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from functools import partial

from campaigns.models import Note, Seat
from campaigns.models.journal import Readers
from campaigns.seating import first_guide
from toolkit.link_rewriting import Written, rewritten

from .directory import Directory, Listing, name_in
from .models import Link
from .reading import onlooker
from .saving import Save, store

GUIDES_TEXTS: list[Callable[[Seat, Callable[[str], str]], None]] = []
"""Each rewrites what the guides have written for the table outside the journal."""


@contextmanager
def keeping_links(seat: Seat, pages: Iterable[Note | Listing]) -> Iterator[None]:
    """Around a change to these pages. One may take another's former title, or be shared without its own."""
    before = Directory(seat if seat.is_guide else onlooker(seat, Seat.Role.GUIDE))
    yield
    names = set()
    for page in pages:
        holder = before.resolve(page.title)
        names |= {*page.former_titles, *(holder.former_titles if holder else ())}
    if names:
        _Relinking(seat, before, set(map(name_in, names))).rewrite_all()


class _Relinking:
    def __init__(self, seat: Seat, before: Directory, names: set[str]) -> None:
        self.campaign, self.before, self.names = seat.campaign, before, names
        self.guides, self.table = Directory(before.seat), Directory(onlooker(seat))
        self.guide = seat if seat.is_guide else first_guide(seat.campaign)

    def rewrite_all(self) -> None:
        links = Link.objects.filter(campaign=self.campaign, name__in=self.names).values_list("note", "target")
        # A page that has just been written means what its links lead to now.
        sources = ((self.before.get(note_id), target) for note_id, target in links)
        astray = {source.pk for source, target in sources if source and self._new_target(source, target)}
        store(self.guide, [self._relinked(note) for note in self.campaign.notes.filter(pk__in=astray)])
        for rewrite in GUIDES_TEXTS:
            rewrite(self.guide, partial(rewritten, rewrite=partial(self._link, None)))

    def _relinked(self, stored: Note) -> Save:
        note, source = copy(stored), self.before.get(stored.pk)
        note.text, note.facts = (rewritten(it, partial(self._link, source)) for it in (note.text, note.facts))
        note.place = self._new_target(source, note.place) or note.place
        return Save(note, stored)

    def _link(self, source: Listing | None, written: Written) -> str | None:
        old, heading, label, _ = written.reference
        target = self._new_target(source, old)
        return written.as_wikilink(f"{target}#{heading}".removesuffix("#"), label) if target else None

    def _new_target(self, source: Listing | None, target: str) -> str:
        """No text is given a title that its readers may not know. Nor is a player's guess proved right."""
        folder, is_guides = (source.folder, source.is_by_guide) if source else ("", True)
        meant = self.before.resolve(target, folder) if name_in(target) in self.names else None
        if not (page := meant and self.guides.get(meant.pk)):
            return ""
        if page.readers != Readers.SHARED:
            may_know, readers = is_guides and source and source.readers != Readers.SHARED, self.guides
        else:
            was_shared = name_in(target) in map(name_in, page.shared_titles())
            may_know, readers = is_guides or was_shared, self.table
        is_astray = readers.resolve(target, folder) is not page
        return readers.link_to(page, page.title).partition("|")[0] if may_know and is_astray else ""
