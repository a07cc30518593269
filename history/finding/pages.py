"""Pages of the journal: by their names first, then by their text."""

from collections.abc import Container, Iterator

from markupsafe import Markup

from campaigns.models import Note
from campaigns.models.journal import readers_label
from journal.directory import Directory
from journal.index import holding
from journal.passages import as_seen, passages_in
from journal.reading import as_known, known_keys

from .results import Group, Hit, Search, prose_of

MOST_COUNTED = 500
"""Counting every page that holds "the" would take longer than all the rest of a search."""


def pages(search: Search, sheets: Container[int]) -> Group:
    """`sheets` has the ids of the personas whose sheets the seat may open."""
    seat, directory = search.seat, Directory(search.seat)
    named = {page.pk: name for name, page in directory.completing(search.typed, search.most)}
    holders = holding(search.typed, seat, MOST_COUNTED + 1)
    titled = list(filter(None, map(directory.get, holders)))
    # A title with all of the words, in whatever order, is better than a text with them.
    for word in search.words:
        titled = [page for page in titled if word in page.sort_key]
    found = list(dict.fromkeys([*named, *(page.pk for page in titled), *holders]))
    notes = Note.objects.visible_to(seat).in_bulk(found[: search.most])
    keys = known_keys(seat, notes.values())
    known = (as_known(notes[pk], seat, keys[pk]) for pk in found[: search.most] if pk in notes)
    hits = [_hit(search, note, named.get(note.pk, ""), sheets) for note in known]
    return Group(
        "Pages",
        hits,
        min(len(found), MOST_COUNTED),
        search.path("journal", "search"),
        len(found) > MOST_COUNTED,
    )


def _hit(search: Search, note: Note, name: str, sheets: Container[int]) -> Hit:
    campaign, warning = search.seat.campaign, ""
    prose = prose_of(as_seen(note.text))
    if not name:
        telling = (part for part in _parts(note, prose) if search.place_in(part[0]) is not None)
        prose, warning = next(telling, (prose, ""))
    elif name != note.title:
        prose = f"Also called {name}. {prose}"
    readers = readers_label(note.readers, note.is_by_guide, campaign.game)
    return Hit(
        search.marked(note.title),
        # Not through `url`, which would push the table's own paths out of its cache.
        f"{campaign.url('journal')}{note.pk}/",
        search.excerpt(prose) if prose else Markup(),
        tags=(note.kind.capitalize(),),
        warnings=tuple(filter(None, (readers, warning))),
        is_page=True,
        sheet_path=campaign.url("sheet", note.persona_id) if note.persona_id in sheets else "",
    )


def _parts(note: Note, open_prose: str) -> Iterator[tuple[str, str]]:
    """Of a page from `as_known`: each place where a word may lie, and what to call it if it is hidden."""
    yield open_prose, ""
    yield prose_of(as_seen(note.facts).replace("\n", " · ")), ""
    yield " · ".join(filter(None, (*note.aliases.splitlines(), *note.tags.splitlines(), note.caption))), ""
    for passage in (*passages_in(note.text), *passages_in(note.facts)):
        if passage.is_secret:
            yield prose_of(as_seen(passage.words)), "Secret"
        else:
            yield prose_of(passage.words), "Comment"
