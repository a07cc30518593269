"""Finding the pictures that notes show, as Obsidian finds them, and giving them the journal's names."""

import posixpath
from collections import defaultdict
from collections.abc import Callable, Container, Mapping
from contextlib import suppress

from django.core.files.uploadedfile import SimpleUploadedFile

from toolkit.link_rewriting import Written, rewritten
from toolkit.pictures import MEGABYTES, as_jpeg, opened, whole_jpeg
from toolkit.refusals import Refusal
from toolkit.text import folded, short_digest

from ..linking import PICTURE_NAME
from ..passages import passages_in
from ..pictures import PICTURE_SIDE, name_of
from .drafts import Draft
from .vaults import PICTURE_SUFFIXES, File

MOST_PICTURES = 5000


class Attachments:
    """Each is drawn afresh when it is first asked for, and handed to `keep` with its digest."""

    def __init__(self, files: list[File], stored: Container[str], keep: Callable[[str, bytes], None]) -> None:
        self._files, self._stored, self._keep = files, stored, keep
        self._by_name: dict[str, dict[str, File]] = defaultdict(dict)
        for file in sorted(files, key=lambda file: file.path.count("/")):
            self._by_name[folded(posixpath.basename(file.path))].setdefault(folded(file.path), file)
        self._digests: dict[str, str] = {}
        self._faults: dict[str, str] = {}

    @property
    def unused(self) -> list[str]:
        return [
            each.path
            for each in self._files
            if each.path not in self._digests and each.path not in self._faults
        ]

    def place_in(self, draft: Draft, earlier: Mapping[str, str]) -> dict[str, str]:
        """Each digest by the name that the file uses. `earlier` stands in for pictures that were not sent."""
        placed: dict[str, str] = {}

        def digest_for(target: str) -> str:
            file, own = self._find(target, posixpath.dirname(draft.path)), PICTURE_NAME.fullmatch(target)
            digest = self._digest(file) if file else earlier.get(target, "")
            if not digest and own and own[1] in self._stored:
                digest = own[1]
            if digest:
                placed[target] = digest
            elif file:
                draft.warnings.append(f"“{target}” cannot be shown. {self._faults[file.path]}")
            else:
                draft.warnings.append(f"The picture “{target}” is not among the files.")
            return digest

        def rewrite(written: Written) -> str | None:
            target, _, label, embeds = written.reference
            if not (embeds and target.lower().endswith(PICTURE_SUFFIXES) and (digest := digest_for(target))):
                return None
            if target.endswith(f"{digest}.jpg"):
                return None
            words = written.as_wikilink(f"{digest}.jpg", label)
            # Dropping the mark of a comment with the old name would turn the rest of the text inside out.
            return words if len(passages_in(words)) == len(passages_in(written.source[0])) else None

        draft.text = rewritten(draft.text, rewrite)
        if draft.picture:
            draft.picture_digest = digest_for(draft.picture)
            if not draft.picture_digest:
                draft.facts = f"%% image: {draft.picture} %%\n{draft.facts}".strip()
        return placed

    def _find(self, target: str, folder: str) -> File | None:
        namesakes = self._by_name.get(folded(posixpath.basename(target)), {})
        wanted, beside = (
            folded(target).lstrip("/"),
            folded(posixpath.normpath(posixpath.join(folder, target))),
        )
        if exact := namesakes.get(beside) or namesakes.get(wanted):
            return exact
        near = f"{folded(folder)}/"
        best = min(
            namesakes, key=lambda it: (not it.endswith(f"/{wanted}"), not it.startswith(near)), default=""
        )
        return namesakes.get(best)

    def _digest(self, file: File) -> str:
        if file.path not in self._digests and file.path not in self._faults:
            if len(self._digests) >= MOST_PICTURES:
                raise Refusal(f"An import can have up to {MOST_PICTURES:,} pictures. Import it in parts.")
            if file.size > MEGABYTES * 2**20:
                self._faults[file.path] = f"A picture can be up to {MEGABYTES} MB."
                return ""
            content = file.read()
            try:
                jpeg = _as_kept(posixpath.basename(file.path), content)
            except Refusal as refusal:
                self._faults[file.path] = str(refusal)
            else:
                self._digests[file.path] = short_digest(jpeg)
                self._keep(self._digests[file.path], jpeg)
        return self._digests.get(file.path, "")


def _as_kept(name: str, content: bytes) -> bytes:
    """One that the journal exported comes back byte for byte."""
    if name == name_of(content):
        with suppress(ValueError):
            return whole_jpeg(content)
    return as_jpeg(opened(SimpleUploadedFile(name, content), PICTURE_SIDE))
