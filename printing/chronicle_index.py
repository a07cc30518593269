"""The chronicle's index of people, places and factions."""

import re
from collections import defaultdict
from typing import NamedTuple

from markupsafe import Markup

from campaigns.models import Seat
from journal.directory import Directory, Listing
from journal.kinds import heading_of
from journal.linking import TalkLinks
from journal.pictures import face_digests
from journal.reading import onlooker

from .paper_links import PaperLinks

KINDS = ("person", "place", "faction")
ENTRIES_A_PAGE = 14

_MENTION = re.compile(r'<a data-page="([0-9]+)">')


class IndexEntry(NamedTuple):
    page: Listing
    opening: str
    sessions: list[int]


class _Links(PaperLinks, TalkLinks):
    def tag_to(self, page: Listing, heading: str = "", look: str = "") -> Markup:
        return Markup(f'<a data-page="{page.pk}">' if page.kind in KINDS else "<a>")


class Index:
    """Draws recaps as the whole table reads them, and notes whom they name.

    It keeps a name's first mention in each session. Each session begins a page, so no number comes twice.
    """

    def __init__(self, seat: Seat) -> None:
        self._seat = onlooker(seat)
        self._links = _Links(self._seat)
        self._sessions: dict[int, list[int]] = defaultdict(list)

    def story(self, session: int, text: str) -> Markup:
        def anchored(mention: re.Match[str]) -> str:
            sessions = self._sessions[int(mention[1])]
            if sessions[-1:] == [session]:
                return "<a>"
            sessions.append(session)
            return f'<a id="named-{mention[1]}-{session}">'

        return Markup(_MENTION.sub(anchored, self._links.markdown(text, 1)))

    def entries(self) -> dict[str, list[IndexEntry]]:
        """Under their headings."""
        pages, lines = (
            Directory(self._seat).among(self._sessions),
            face_digests(self._seat, list(self._sessions)),
        )
        entries = [IndexEntry(page, lines.get(page.pk, ("",))[0], self._sessions[page.pk]) for page in pages]
        by_kind = {heading_of(kind): [each for each in entries if each.page.kind == kind] for kind in KINDS}
        return {heading: listed for heading, listed in by_kind.items() if listed}
