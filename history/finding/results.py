"""What is looked for, and what comes back."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urlencode

from markupsafe import Markup

from campaigns.models import Seat
from journal.index import without_marks
from toolkit.obsidian_syntax import without_local_links
from toolkit.words import WORD, plain, words_in

EXCERPT = 90
LEAD = 30
"""Both in characters. The lead comes before the match."""
_STRETCH = 400
_BLOCK_MARKS = re.compile(r"^#{1,6} |^[-:| ]{3,}$|\[![^\]\n]{1,120}\][+-]?|\|", re.MULTILINE)

plain_name = lru_cache(maxsize=8192)(plain)


class Hit(NamedTuple):
    title: Markup
    path: str
    excerpt: Markup = Markup()
    tags: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    """Tags for what the table cannot read."""
    is_page: bool = False
    sheet_path: str = ""


class Group(NamedTuple):
    heading: str
    hits: list[Hit]
    total: int
    path_to_all: str = ""
    """If they have a list of their own."""
    has_uncounted: bool = False

    @property
    def has_named_hit(self) -> bool:
        return "<mark>" in self.hits[0].title


@lru_cache(maxsize=64)
def prose_of(markdown: str) -> str:
    """Its words as they are read: a link with a label leaves only that."""
    return without_marks(_BLOCK_MARKS.sub(" ", without_local_links(markdown)))


@dataclass
class Search:
    seat: Seat
    typed: str
    most: int
    """Hits in each group."""

    def __post_init__(self) -> None:
        # The longest first, as it is the likeliest to be rare.
        self.words = sorted(dict.fromkeys(words_in(self.typed) or self.typed.split()), key=len, reverse=True)

    def path(self, route: str, field: str, **more: object) -> str:
        """Of the same search elsewhere."""
        return f"{self.seat.campaign.url(route)}?{urlencode({field: self.typed, **more})}"

    def is_in(self, plain_text: str) -> bool:
        return all(map(plain_text.__contains__, self.words))

    def _matches(self, word: str) -> bool:
        return any(wanted in plain_name(word) for wanted in self.words)

    def marked(self, text: str) -> Markup:
        parts, at = [], 0
        for word in WORD.finditer(text):
            if self._matches(word[0]):
                parts += [text[at : word.start()], Markup("<mark>{}</mark>").format(word[0])]
                at = word.end()
        return Markup().join([*parts, text[at:]])

    def excerpt(self, prose: str) -> Markup:
        """The words around a match, or else the first."""
        at = self.place_in(prose) or 0
        start = max(0, min(at - LEAD, len(prose) - EXCERPT))
        end = start + EXCERPT
        if start:
            start = prose.find(" ", start - 1, at) + 1 or start
        if end < len(prose) and (space := prose.rfind(" ", at + LEAD, end + 1)) > 0:
            end = space
        return self.marked(f"{'…' * bool(start)}{prose[start:end]}{'…' * (end < len(prose))}")

    def place_in(self, prose: str) -> int | None:
        """Folding changes a text's length, so the stretch that holds a word is then read word by word."""
        whole = plain(prose)
        if not (wanted := next((word for word in self.words if word in whole), "")):
            return None
        for start in range(0, len(prose), _STRETCH):
            end = start + _STRETCH + 2 * len(wanted)
            if wanted in plain(prose[start:end]):
                for word in WORD.finditer(prose, start, end):
                    if wanted in plain_name(word[0]):
                        return word.start()
        return None
