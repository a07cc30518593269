"""Which page each file is another copy of, however its vault is wrapped this time."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable
from typing import TypeVar

from campaigns.models import Note
from campaigns.models.journal import Readers
from toolkit.obsidian_syntax import MARKDOWN_LINK
from toolkit.text import digest_of, folded

from ..directory import Directory, Listing
from .drafts import Draft
from .layout import Layout

Named = TypeVar("Named", Listing, Draft)

FEWEST_TELLING_WORDS = 20
FEWEST_OWN_WORDS = 5
MOST_NAMESAKES = 200
"""Among more pages of one name, only a whole path tells which is meant."""
_CHANGEABLE = re.compile(r"^# .*|!?\[\[[^\[\]\n]*+\]\]|\[![^\[\]\n]*+\]", re.MULTILINE)


def names_of(page: Listing | Draft) -> set[str]:
    return {folded(page.title), folded(posixpath.basename(page.path))} - {""}


def is_rewrapped(path: str, other: str) -> bool:
    shorter, longer = sorted((f"/{path.casefold()}", f"/{other.casefold()}"), key=len)
    return longer.endswith(shorter)


def is_another_text(old: str, new: str) -> bool:
    """Two folders that are imported one after the other can each have an "Index"."""
    had = set(old.split())
    return len(had) > FEWEST_TELLING_WORDS and len(had.intersection(new.split())) < len(had) / 4


def is_empty_npc(note: Note) -> bool:
    return bool(note.persona_id) and note.is_by_guide and not (note.text or note.facts)


def matches(drafts: list[Draft], directory: Directory, layout: Layout) -> dict[str, Listing]:
    """By each file's path. No page is matched twice."""
    found: dict[str, Listing] = {}
    free = {page.pk: page for page in directory.pages}
    for spelled in (str, str.casefold):
        by_path = {spelled(page.path): page for page in reversed(free.values()) if page.path}
        by_path |= {spelled(layout.paths[pk]): page for pk, page in free.items()}
        for draft in drafts:
            if draft.path not in found and (page := by_path.get(spelled(draft.path))) and page.pk in free:
                found[draft.path] = free.pop(page.pk)
    pages = _by_name(free.values())
    for name, files in _by_name(draft for draft in drafts if draft.path not in found).items():
        namesakes = [page for page in pages.get(name, ()) if page.pk in free]
        files = [draft for draft in files if draft.path not in found]
        if namesakes and max(len(namesakes), len(files)) <= MOST_NAMESAKES:
            for draft, page in _likeliest_pairs(files, namesakes, layout):
                if draft.path not in found and page.pk in free:
                    found[draft.path] = free.pop(page.pk)
    return found | _renamed([draft for draft in drafts if draft.path not in found], free)


def _renamed(drafts: list[Draft], free: dict[int, Listing]) -> dict[str, Listing]:
    """A file with the very words of one that is missing, and of no other."""
    files, pages = defaultdict(list), defaultdict(list)
    for draft in drafts:
        files[_gist(draft.text)].append(draft)
    imported = Note.objects.filter(pk__in=[pk for pk, page in free.items() if page.path and files])
    for pk, text in imported.exclude(readers=Readers.PRIVATE).values_list("pk", "text").iterator(100):
        pages[_gist(text)].append(free[pk])
    alone = (gist for gist in files if gist and len(files[gist]) == len(pages[gist]) == 1)
    return {files[gist][0].path: pages[gist][0] for gist in alone}


def _gist(text: str) -> str:
    """Without what a renaming or an import changes. A text that is too short to tell has none."""
    words = _CHANGEABLE.sub("", MARKDOWN_LINK.sub("", text)).split()
    return digest_of(" ".join(words)) if len(words) >= FEWEST_OWN_WORDS else ""


def _by_name(things: Iterable[Named]) -> dict[str, list[Named]]:
    named = defaultdict(list)
    for each in things:
        for name in sorted(names_of(each)):
            named[name].append(each)
    return named


def _likeliest_pairs(files: list[Draft], pages: list[Listing], layout: Layout) -> list[tuple[Draft, Listing]]:
    """A name alone is not enough: a second vault may have its own "Harbour"."""
    notes = Note.objects.in_bulk([page.pk for page in pages])
    words = {pk: set(note.text.split()) for pk, note in notes.items()}
    ranked = []
    for draft in files:
        own = set(draft.text.split())
        rewrapped = [page for page in pages if page.path and is_rewrapped(page.path, draft.path)]
        for page in pages:
            likeness = len(own & words[page.pk]) / max(len(own | words[page.pk]), 1)
            is_same = draft.text == notes[page.pk].text
            is_exported = is_rewrapped(layout.paths[page.pk], draft.path)
            if page.readers == Readers.PRIVATE:
                is_it = is_same and is_exported
            else:
                is_it = (
                    rewrapped == [page]
                    or likeness > 0.5
                    or is_empty_npc(notes[page.pk])
                    or (is_same and is_exported)
                )
            if is_it:
                ranked.append(((page not in rewrapped, -likeness, -len(draft.text)), draft, page))
    return [(draft, page) for _, draft, page in sorted(ranked, key=lambda each: each[0])]
