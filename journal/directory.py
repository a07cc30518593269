"""Every page's names, held in memory, so that no link and no card costs a query."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from operator import attrgetter
from uuid import UUID, uuid4

from campaigns.models import Campaign, Note, Seat
from campaigns.models.journal import Readers, owner_of, readers_for
from toolkit.text import folded
from toolkit.words import as_lines, plain, words_in

LISTED_FIELDS = (
    *("title", "kind", "aliases", "tags", "place", "former_titles", "path"),
    *("readers", "author_id", "is_by_guide", "persona_id"),
)
"""When one of them changes, or a page comes or goes, call `restamp`."""
SHORTEST_NAME = 3
TOP_FOLDER = "."
_UNLINKABLE = re.compile(r"[][|#]")
TITLE, FILE, ALIAS, FORMER = range(4)


@dataclass(eq=False, slots=True)
class Listing:
    pk: int
    title: str
    kind: str
    aliases: str
    tags: str
    place: str
    former_titles: dict[str, str]
    path: str
    readers: str
    author_id: int
    is_by_guide: bool
    persona_id: int | None
    _sort_key: str = ""

    def __str__(self) -> str:
        return self.title

    @property
    def sort_key(self) -> str:
        self._sort_key = self._sort_key or plain(self.title).removeprefix("the ")
        return self._sort_key

    @property
    def folder(self) -> str:
        return folder_in(self.path)

    def link_names(self) -> Iterator[tuple[int, str]]:
        yield TITLE, self.title
        if _UNLINKABLE.search(self.title):
            yield TITLE, _UNLINKABLE.sub("", self.title)
        if (stem := self.path.rpartition("/")[2]) and stem != self.title and stem not in self.former_titles:
            yield FILE, stem
        yield from ((ALIAS, alias) for alias in self.aliases.splitlines())
        yield from ((FORMER, title) for title in self.former_titles)

    def shared_titles(self) -> Iterator[str]:
        """The former ones that the table knew it by."""
        return (title for title, readers in self.former_titles.items() if readers == Readers.SHARED)

    def phrases(self) -> Iterator[tuple[str, ...]]:
        """The words by which it is known in talk."""
        for name in (self.title, *self.aliases.splitlines(), *self.shared_titles()):
            words = tuple(words_in(name))
            if any(map(str.isalpha, name)) and len(name.encode()) >= SHORTEST_NAME and words:
                yield words
                if words[0] == "the" and len(words) > 2:
                    yield words[1:]


def folder_in(path: str) -> str:
    """Empty only for a page that was not imported."""
    return path and (path.rpartition("/")[0] or TOP_FOLDER)


def name_in(target: str) -> str:
    """As `Link.name` holds it."""
    return plain(target.rpartition("/")[2])[:120]


class _AllPages:
    def __init__(self, campaign_id: int) -> None:
        rows = Note.objects.filter(campaign=campaign_id, deleted_at=None).values_list("pk", *LISTED_FIELDS)
        self.by_pk = {row[0]: Listing(*row) for row in rows.order_by("pk")}
        listings = self.by_pk.values()
        self.by_persona = {each.persona_id: each for each in listings if each.persona_id}
        unshared = (each for each in listings if each.readers != Readers.SHARED)
        self.owners = {owner_of(each.author_id, each.is_by_guide, each.readers) for each in unshared}

    @cached_property
    def in_order(self) -> list[Listing]:
        return sorted(self.by_pk.values(), key=attrgetter("sort_key"))

    @cached_property
    def by_name(self) -> dict[str, list[tuple[int, str, Listing]]]:
        named = defaultdict(list)
        for listing in self.by_pk.values():
            for rank, name in listing.link_names():
                named[plain(name)].append((rank, name, listing))
        return dict(named)

    @cached_property
    def by_path(self) -> dict[str, Listing]:
        return {folded(each.path): each for each in reversed(self.by_pk.values()) if each.path}

    @cached_property
    def by_phrase(self) -> dict[tuple[str, ...], list[Listing]]:
        """Each start of a phrase is here too, so that a reader of words knows when to stop."""
        spoken: dict[tuple[str, ...], list[Listing]] = {}
        for listing in self.by_pk.values():
            for phrase in listing.phrases():
                for length in range(1, len(phrase)):
                    spoken.setdefault(phrase[:length], [])
                spoken.setdefault(phrase, []).append(listing)
        return spoken


@lru_cache(maxsize=512)
def _newest_of(campaign_id: int) -> dict[UUID, _AllPages]:
    return {}


def restamp(campaign: Campaign) -> None:
    campaign.journal_stamp = uuid4()
    Campaign.objects.filter(pk=campaign.pk).update(journal_stamp=campaign.journal_stamp)


class Directory:
    """The pages that one seat may read. To it, a hidden page and a missing one are alike."""

    def __init__(self, seat: Seat) -> None:
        self.seat, self._stamp = seat, seat.campaign.journal_stamp
        self._anyones, self._own = readers_for(seat)
        newest = _newest_of(seat.campaign_id)
        if not (pages := newest.get(self._stamp)):
            newest.clear()
            pages = newest[self._stamp] = _AllPages(seat.campaign_id)
        self._all: _AllPages = pages

    @property
    def key(self) -> Hashable:
        """The same for seats of one role that read the same pages."""
        return self._stamp, self.seat.pk in self._all.owners and self.seat.pk

    def _reads(self, page: Listing, readers: str = "") -> bool:
        """Or would, if it had those readers."""
        readers = readers or page.readers
        return readers in self._anyones or (
            readers in self._own and owner_of(page.author_id, page.is_by_guide, readers) == self.seat.pk
        )

    def get(self, note_id: int | None) -> Listing | None:
        page = self._all.by_pk.get(note_id)
        return page if page and self._reads(page) else None

    def of_persona(self, persona_id: int | None) -> Listing | None:
        page = self._all.by_persona.get(persona_id or 0)
        return page if page and self._reads(page) else None

    @cached_property
    def pages(self) -> list[Listing]:
        """By title."""
        return list(filter(self._reads, self._all.in_order))

    def starts_a_name(self, phrase: tuple[str, ...]) -> bool:
        """Of any page, hidden or not. It only saves work."""
        return phrase in self._all.by_phrase

    def names_around(self, phrase: tuple[str, ...]) -> list[tuple[str, ...]]:
        """The longer ones that hold it, as "Harrow Mill" does "Harrow"."""
        longer = (each for each in self._all.by_phrase if phrase[0] in each and len(each) > len(phrase))
        return [each for each in longer if as_lines(phrase) in as_lines(each) and self.spoken_of(each)]

    def spoken_of(self, phrase: tuple[str, ...]) -> Listing | None:
        """Of namesakes, the oldest."""
        return next(filter(self._reads, self._all.by_phrase.get(phrase, ())), None)

    def resolve(self, target: str, folder: str = "") -> Listing | None:
        """Where a link leads from a page in that folder.

        Of namesakes, an imported page means the one that Obsidian would pick, and any other text the oldest.
        """
        paths = (target.lstrip("/"), posixpath.normpath(posixpath.join(folder, target))) if folder else ()
        for page in (self._all.by_path.get(folded(path)) for path in paths):
            if page and self._reads(page) and target.rpartition("/")[2] not in page.former_titles:
                return page
        *_, name = target.rpartition("/")
        # A title can have a slash of its own.
        named = (name != target and self._named(target, folder)) or self._named(name, folder)
        if len(named) < 2:
            return named[0][2] if named else None
        ending = f"/{target.lstrip('/')}".casefold() if "/" in target else ""

        def distance(candidate: tuple[int, str, Listing]) -> tuple[object, ...]:
            rank, written, page = candidate
            path = f"/{page.path}".casefold()
            by_path = (path != ending, not path.endswith(ending)) if ending else ()
            nearness = (
                (not page.path.startswith(f"{folder}/"), not page.path, path.count("/")) if folder else ()
            )
            return *by_path, max(rank, FILE), folded(written) != folded(name), *nearness, page.pk

        return min(named, key=distance)[2]

    def _named(self, name: str, folder: str) -> list[tuple[int, str, Listing]]:
        """A file's name can say what its title does not, so a player's guess at it leads nowhere."""
        return [
            (rank, written, page)
            for rank, written, page in self._all.by_name.get(plain(name), ())
            if self._reads(page)
            and (rank != FORMER or self._reads(page, page.former_titles[written]))
            and (rank != FILE or folder or self.seat.is_guide)
        ]

    def completing(self, typed: str, most: int) -> list[tuple[str, Listing]]:
        """Titles and aliases that hold it, those that start with it first."""
        wanted, by_name = plain(typed), self._all.by_name
        names = sorted(
            (not name.startswith(wanted), f" {wanted}" not in name, name)
            for name in by_name
            if wanted in name
        )
        found: dict[Listing, str] = {}
        for *_, name in names:
            for rank, written, page in by_name[name]:
                if (rank == ALIAS or written == page.title) and self._reads(page):
                    found.setdefault(page, written)
            if len(found) >= most:
                break
        return [(name, page) for page, name in found.items()][:most]

    def link_to(self, page: Listing, name: str) -> str:
        """What to write between the brackets for it to read as that name. A namesake may have nothing."""
        targets = [_UNLINKABLE.sub("", each) for each in (page.title, page.path, *page.aliases.splitlines())]
        if not (target := next((each for each in targets if self.resolve(each) is page), "")):
            return ""
        name = re.sub(r"[][]", "", name)
        return target if target == name else f"{target}|{name}"

    def among(self, note_ids: Iterable[int]) -> list[Listing]:
        """By title."""
        return sorted(filter(None, map(self.get, set(note_ids))), key=attrgetter("sort_key", "pk"))
