"""The #tags in a text."""

import re

import regex

from toolkit.link_rewriting import CODE, blanked

from ..passages import as_seen

_NO_TAGS = re.compile(
    r"<[a-zA-Z][^<>]{0,500}>|\[\[[^\[\]\n]{1,500}\]\]|^(?: {4}|\t)[ \t]*+[^-*+\d\n].*", re.MULTILINE
)
_TAG = regex.compile(r"(?<!\S)#([\w/\p{Extended_Pictographic}-]+)")


def tags_in(text: str) -> list[str]:
    """Every reader sees a page's tags, so none is taken from a secret or a comment."""
    if "#" not in text:
        return []
    tags = _TAG.findall(blanked(blanked(as_seen(text), CODE), _NO_TAGS))
    return [tag for tag in tags if not tag.isdigit() and any(map(str.isalnum, tag))]
