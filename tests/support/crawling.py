"""Every kind of page and fragment that someone can reach by links and buttons."""

import html
import re
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from urllib.parse import parse_qs, urljoin, urlsplit

from django.urls import resolve

MOST_QUERIES = 12
"""For any one of them."""

_CONTROL = re.compile(r'<(?:a\b[^>]*?\shref|\w+\b[^>]*?\shx-get)="([^"#]+)')


@dataclass(frozen=True)
class Place:
    path: str

    @property
    def route(self) -> str:
        return str(resolve(urlsplit(self.path).path).url_name)

    @property
    def kind(self) -> str:
        """The same for two places that differ only in which row they show."""
        address = urlsplit(self.path)
        named = resolve(address.path).kwargs
        words = [
            value
            for name, value in named.items()
            if isinstance(value, str) and name not in ("game", "printout")
        ]
        query = "&".join(sorted(parse_qs(address.query)))
        return " ".join([self.route, *words]) + (f"?{query}" if query else "")


def crawl(fetch: Callable[[str], str | None], start: str) -> Iterator[Place]:
    """One place of each kind. `fetch` gives a path's HTML, or None for a file or a redirect."""
    waiting, kinds = deque([Place(start)]), {Place(start).kind}
    while waiting:
        place = waiting.popleft()
        if (content := fetch(place.path)) is None:
            continue
        yield place
        for control in _CONTROL.finditer(content):
            path = urljoin(place.path, html.unescape(control[1]))
            # Another site, or the same pages from a borrowed seat.
            if not path.startswith("/") or path.startswith("/as/"):
                continue
            if (found := Place(path)).kind not in kinds:
                kinds.add(found.kind)
                waiting.append(found)
