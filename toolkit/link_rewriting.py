"""Changing the links and pictures of a Markdown text, and leaving its code alone."""

import re
from collections.abc import Callable
from typing import NamedTuple

from .differences import patched
from .obsidian_syntax import MARKDOWN_LINK, WIKILINK, Reference, local_link, wikilink

CODE = re.compile(
    r"^[ \t>]{0,20}(?P<fence>```|~~~)[^`\n]*+\n.*?(?:^[ \t>]{0,20}(?P=fence)|\Z)"
    r"|``[^\n]{1,500}?``|`[^`\n]{1,500}`",
    re.DOTALL | re.MULTILINE,
)
_TABLE_ROW = re.compile(r"^[ \t>]*+\|.*", re.MULTILINE)


class Written(NamedTuple):
    reference: Reference
    source: re.Match[str]
    is_in_table: bool

    @property
    def is_wikilink(self) -> bool:
        return self.source.re is WIKILINK

    def as_wikilink(self, address: str, label: str) -> str:
        inside = "|".join(filter(None, (address, re.sub(r"[][]", "", label).replace("\\|", "|"))))
        is_escaped = self.is_in_table or "\\|" in self.source[0]
        return "{}[[{}]]".format(self.source["embeds"], inside.replace("|", "\\|") if is_escaped else inside)


def blanked(text: str, pattern: re.Pattern[str]) -> str:
    """Everything else stays in its place."""
    return pattern.sub(lambda found: "\0" * len(found[0]), text)


def rewritten(text: str, rewrite: Callable[[Written], str | None]) -> str:
    """With each link and picture that `rewrite` has other words for."""
    prose = blanked(text, CODE)
    rows, patch = blanked(prose, _TABLE_ROW), []
    for pattern in (MARKDOWN_LINK, WIKILINK):
        for found in pattern.finditer(prose):
            if not (source := pattern.fullmatch(text, *found.span())):
                continue
            if pattern is WIKILINK:
                reference: Reference | None = wikilink(source)
            else:
                reference = local_link(source["address"], source["label"], bool(source["embeds"]))
            is_in_table = rows[found.start()] == "\0"
            words = (
                rewrite(Written(reference, source, is_in_table)) if reference and reference.target else None
            )
            if words is not None:
                patch.append((*found.span(), words))
            elif pattern is MARKDOWN_LINK and "[" in (label := source["label"]):
                patch.append((*found.span("label"), rewritten(label, rewrite)))
        # What lies inside these has been seen to.
        prose = pattern.sub(lambda found: "\n" * len(found[0]), prose)
    return patched(text, sorted(patch))
