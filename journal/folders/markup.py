"""Finding links, pictures and #tags in a text, and leaving its code alone."""

import re
from collections.abc import Callable
from typing import NamedTuple

import regex

from toolkit.differences import patched
from toolkit.obsidian_syntax import MARKDOWN_LINK, WIKILINK, Reference, local_link, wikilink

from ..passages import as_seen

_CODE = re.compile(
    r"^[ \t>]{0,20}(?P<fence>```|~~~)[^`\n]*+\n.*?(?:^[ \t>]{0,20}(?P=fence)|\Z)"
    r"|``[^\n]{1,500}?``|`[^`\n]{1,500}`",
    re.DOTALL | re.MULTILINE,
)
_TABLE_ROW = re.compile(r"^[ \t>]*+\|.*", re.MULTILINE)
_NO_TAGS = re.compile(
    r"<[a-zA-Z][^<>]{0,500}>|\[\[[^\[\]\n]{1,500}\]\]|^(?: {4}|\t)[ \t]*+[^-*+\d\n].*", re.MULTILINE
)
_TAG = regex.compile(r"(?<!\S)#([\w/\p{Extended_Pictographic}-]+)")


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


def _blanked(text: str, pattern: re.Pattern[str]) -> str:
    """Everything else stays in its place."""
    return pattern.sub(lambda found: "\0" * len(found[0]), text)


def rewritten(text: str, rewrite: Callable[[Written], str | None]) -> str:
    """With each link and picture that `rewrite` has other words for."""
    prose = _blanked(text, _CODE)
    rows, patch = _blanked(prose, _TABLE_ROW), []
    for pattern in (WIKILINK, MARKDOWN_LINK):
        for found in pattern.finditer(prose):
            if not (source := pattern.fullmatch(text, *found.span())):
                continue
            if pattern is WIKILINK:
                reference: Reference | None = wikilink(source)
            else:
                reference = local_link(source["address"], source["label"], bool(source["embeds"]))
            if not (reference and reference.target):
                continue
            if (words := rewrite(Written(reference, source, rows[found.start()] == "\0"))) is not None:
                patch.append((*found.span(), words))
        # No link is found inside another.
        prose = pattern.sub(lambda found: "\n" * len(found[0]), prose)
    return patched(text, sorted(patch))


def tags_in(text: str) -> list[str]:
    """Every reader sees a page's tags, so none is taken from a secret or a comment."""
    if "#" not in text:
        return []
    tags = _TAG.findall(_blanked(_blanked(as_seen(text), _CODE), _NO_TAGS))
    return [tag for tag in tags if not tag.isdigit() and any(map(str.isalnum, tag))]
