"""Markdown that users write, drawn with no raw HTML and no image from anywhere."""

import re
from functools import lru_cache

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markupsafe import Markup

TEXT_LIMIT = 30_000

_MARKS = re.compile(r"[\\`*_\[\]<>|~#&]|^[-+]")
_LIST_NUMBER = re.compile(r"^\d+(?=[.)](?: |$))")


def _fit_the_page(state: StateCore) -> None:
    for token in state.tokens:
        if token.type in ("heading_open", "heading_close"):
            # The page has its own first heading.
            token.tag = f"h{min(max(int(token.tag[1]), 2) + state.env['deeper'], 6)}"
        elif token.type == "table_open":
            # It scrolls sideways by itself, so the keyboard must reach it.
            token.attrSet("tabindex", "0")
        elif style := token.attrs.pop("style", None):
            # The content security policy forbids inline styles.
            token.attrSet("class", str(style).replace("text-align:", "to-"))
        for link in (child for child in token.children or () if child.type == "link_open"):
            link.attrSet("rel", "nofollow noreferrer")


_parser = MarkdownIt("js-default", {"html": False, "breaks": True}).disable("image")
_parser.core.ruler.push("fit_the_page", _fit_the_page)


@lru_cache(maxsize=256)
def as_html(text: str, deeper: int = 0) -> Markup:
    """Its headings start at <h2>, or that many levels `deeper`."""
    return Markup(_parser.render(text, {"deeper": deeper}))


def literal(text: str) -> str:
    """Plain text as Markdown that reads the same."""
    return _LIST_NUMBER.sub(r"\g<0>\\", _MARKS.sub(r"\\\g<0>", text))


def opening(text: str, length: int) -> str:
    """The start of the text, cut after a line or sentence if one is near, and never left on a heading."""
    if len(text) <= length:
        return text
    lines = text[:length].rpartition("\n")[0]
    if len(lines) > length / 2:
        return re.sub(r"\n#[^\n]*\s*\Z", "", lines)
    sentences = text[:length].rpartition(". ")[0]
    return f"{sentences if len(sentences) > length / 2 else text[:length]}…"
