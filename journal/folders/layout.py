"""Where each page goes in an exported folder, and links that find it there."""

import posixpath
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import partial
from itertools import count
from urllib.parse import quote

from campaigns.models.journal import Readers
from toolkit.link_rewriting import Written, rewritten
from toolkit.obsidian_syntax import Reference
from toolkit.words import plain

from ..directory import Directory, Listing
from ..kinds import heading_of
from .vaults import is_for_templates, is_systems

LONGEST_NAME_BYTES = 200
PRIVATE_FOLDER = "Private"
# What Windows or a Mac refuses in a name, and what would end a link or begin a comment.
_UNSAFE = re.compile(r'[\\/:*?"<>|#^\[\]`\0-\x1f]|%(?=%)|\.(?=(?:md|excalidraw)[. ]*$)', re.IGNORECASE)
_RESERVED = re.compile(r"(?:con|prn|aux|nul|(?:com|lpt)[0-9¹²³])(?= *(?:\.|$))", re.IGNORECASE)


def safe_name(name: str) -> str:
    short = unicodedata.normalize("NFC", name).encode()[:LONGEST_NAME_BYTES].decode(errors="ignore")
    safe = " ".join(_UNSAFE.sub(" ", short).split()).strip(". ") or "Untitled"
    return f"_{safe}" if _RESERVED.match(safe) or is_systems(safe) else safe


def _folder_name(name: str) -> str:
    """Not one that an import would pass over."""
    return f"{safe} pages" if is_for_templates(safe := safe_name(name)) else safe


class Layout:
    """Only a guide gets the paths that pages were imported from. Anyone else gets a folder for each kind."""

    def __init__(self, directory: Directory, pages: Iterable[Listing]) -> None:
        self._directory = directory
        self.paths: dict[int, str] = {}
        """By each page's id, with no `.md`."""
        taken: set[str] = set()
        numbers: dict[str, count[int]] = {}
        for page in sorted(pages, key=lambda page: (not self._keeps_path(page), page.pk)):
            path = wanted = self._wanted_path(page)
            while path.casefold() in taken:
                path = f"{wanted} ({next(numbers.setdefault(wanted.casefold(), count(2)))})"
            taken.add(path.casefold())
            self.paths[page.pk] = path
        self._namesakes = Counter(plain(posixpath.basename(path)) for path in self.paths.values())

    def _keeps_path(self, page: Listing) -> bool:
        return bool(page.path) and self._directory.seat.is_guide

    def _wanted_path(self, page: Listing) -> str:
        if self._keeps_path(page):
            *folders, name = page.path.split("/")
        else:
            is_private = page.readers == Readers.PRIVATE
            folders, name = [PRIVATE_FOLDER if is_private else heading_of(page.kind)], page.title
        return "/".join([*map(_folder_name, folders), safe_name(name)])

    def address_of(self, target: str, page: Listing) -> str:
        """What leads Obsidian to where that target leads from this page."""
        found = self._directory.resolve(target, page.folder)
        if not (found and (path := self.paths.get(found.pk))):
            return target
        name, folder = posixpath.basename(path), posixpath.dirname(self.paths[page.pk])
        is_unique = self._namesakes[plain(name)] == 1
        wanted, written = path.lower(), target.lower()
        is_beside = "/" in target and posixpath.normpath(posixpath.join(folder, target)).lower() == wanted
        if is_beside or written.lstrip("/") == wanted or (is_unique and wanted.endswith(f"/{written}")):
            return target
        return name if is_unique else path

    def relinked(self, text: str, page: Listing) -> str:
        """Obsidian knows no alias or former title. Each link still reads as it does in the journal."""
        return rewritten(text, partial(self._for_obsidian, page))

    def as_stored(self, text: str, stored: str, page: Listing) -> str:
        """The reverse, for a file that comes back. An exported link can name what players must not read."""
        originals: dict[str, str] = {}

        def note(written: Written) -> None:
            if (exported := self._for_obsidian(page, written)) and exported not in stored:
                originals[exported] = written.source[0]

        rewritten(stored, note)
        return rewritten(text, lambda written: originals.get(written.source[0])) if originals else text

    def _for_obsidian(self, page: Listing, written: Written) -> str | None:
        reference = written.reference
        address = self.address_of(reference.target, page)
        found = address != reference.target and self._directory.resolve(reference.target, page.folder)
        if not found:
            return None
        heading = f"#{reference.heading}" if reference.heading else ""
        if not written.is_wikilink:
            path = posixpath.relpath(
                f"/{self.paths[found.pk]}.md", f"/{posixpath.dirname(self.paths[page.pk])}"
            )
            return f"{written.source['embeds']}[{written.source['label']}]({quote(path + heading, '/#')})"
        if plain(Reference(reference.target).words) in map(plain, found.former_titles):
            reference = reference._replace(target="", heading="", label=reference.label or found.title)
        is_plain = not written.reference.label and (
            reference.embeds
            or ("/" not in address and reference.words == Reference(address, reference.heading).words)
        )
        return written.as_wikilink(address + heading, "" if is_plain else reference.words)
