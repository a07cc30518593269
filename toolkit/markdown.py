"""Markdown that users write, drawn with no raw HTML and no image from anywhere, and with every word."""

import re
from functools import lru_cache

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markupsafe import Markup

from . import obsidian_syntax
from .obsidian_syntax import Links

TEXT_LIMIT = 30_000

# Markdown lets a short text ask for any amount of work and HTML. Each text gets this much for each character.
STEPS_A_CHARACTER = 4
HTML_A_CHARACTER = 16
SHORTEST_ALLOWANCE = 3000
"""In characters."""
DEEPEST = 30
"""A quotation takes one level, and a list two."""

_MARKS = re.compile(r"[\\`*_\[\]<>|~#&]|(?<=%)%|(?<=<)!|^[-+]")
_LIST_NUMBER = re.compile(r"^\d+(?=[.)](?: |$))")
_HALF_A_LINK = re.compile(r"!?\[\[[^\]]*\]?\Z|!?\[[^\[\]]*\]\([^)]*\Z")
_CELL_WALL = re.compile(r"(?<!\\)\|")


class _TooCostly(Exception):
    pass


def _step(state: StateBlock | StateInline, *_: object) -> bool:
    """A rule that matches nothing, and is tried at every turn. Each token counts as a step, too."""
    state.env["steps_left"] -= 1
    if len(state.tokens) > state.env["steps_left"] or state.level > DEEPEST:
        raise _TooCostly
    return False


def _whole_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Where a row has more cells than its heading, the last column takes the rest."""
    first = len(state.tokens)
    found = rules_block.table(state, start, end, silent)
    rows: dict[int, list[int]] = {}
    for place, token in enumerate(state.tokens[first:], first):
        if token.type == "inline" and token.map:
            rows.setdefault(token.map[0], []).append(place)
    for line, cells in rows.items():
        written = state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]].strip()
        surplus = _CELL_WALL.split(written.removeprefix("|"))[len(cells) :]
        state.tokens[cells[-1]].content += "".join(f" | {cell.strip()}" for cell in surplus if cell.strip())
    return found


def _keep_words(state: StateCore) -> None:
    """Markdown drops what follows a code fence, and a line like "[Ana]: Hello" that no link refers to."""
    lines = state.src.split("\n")
    used = {child.meta.get("label") for token in state.tokens for child in token.children or ()}
    for token in state.tokens:
        if token.type == "fence" and token.info.strip():
            token.content, token.info = f"{token.info.strip()}\n{token.content}", ""
        elif token.type == "definition" and token.map:
            written = "\n".join(lines[slice(*token.map)])
            token.type, token.content = "html_block", "" if token.meta["id"] in used else _plain(written)
            used.discard(token.meta["id"])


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


_parser = MarkdownIt(
    "js-default", {"html": False, "breaks": True, "inline_definitions": True, "store_labels": True}
).use(obsidian_syntax.plugin)
_parser.block.ruler.at("table", _whole_table, {"alt": ["paragraph", "reference"]})
_parser.block.ruler.before("table", "step", _step, {"alt": ["paragraph", "reference", "blockquote", "list"]})
_parser.inline.ruler.before("text", "step", _step)
_parser.core.ruler.push("keep_words", _keep_words)
_parser.core.ruler.push("fit_the_page", _fit_the_page)


def as_html(text: str, deeper: int = 0, links: Links | None = None) -> Markup:
    """Its headings start at <h2>, or that many levels `deeper`. What is too costly is shown as typed."""
    if (tokens := _parsed(text, deeper)) is None:
        return _plain(text)
    html = _parser.renderer.render(tokens, _parser.options, {"links": links or Links()})
    return Markup(html) if len(html) <= HTML_A_CHARACTER * _allowance(text) else _plain(text)


@lru_cache(maxsize=32)
def _parsed(text: str, deeper: int) -> list[Token] | None:
    try:
        tokens = _parser.parse(text, {"deeper": deeper, "steps_left": STEPS_A_CHARACTER * _allowance(text)})
    except _TooCostly:
        return None
    # Each use of a reference repeats its address, so those are measured before anything is written out.
    attributes = (
        value for token in tokens for child in token.children or () for value in child.attrs.values()
    )
    return (
        None if sum(len(str(value)) for value in attributes) > HTML_A_CHARACTER * _allowance(text) else tokens
    )


def _allowance(text: str) -> int:
    return max(len(text), SHORTEST_ALLOWANCE)


def _plain(text: str) -> Markup:
    return Markup("<p>{}</p>\n").format(Markup("<br>").join(text.split("\n")))


def literal(text: str) -> str:
    """Plain text as Markdown that reads the same."""
    return _LIST_NUMBER.sub(r"\g<0>\\", _MARKS.sub(r"\\\g<0>", text))


def opening(text: str, length: int) -> str:
    """The start of the text, cut after a line or sentence if one is near, and never left on a heading."""
    if len(text) <= length:
        return text
    lines = text[:length].rpartition("\n")[0]
    if len(lines) > length / 2:
        return re.sub(r"\n#[^\n]*+\s*\Z", "", lines)
    sentences = text[:length].rpartition(". ")[0]
    return f"{_HALF_A_LINK.sub('', sentences if len(sentences) > length / 2 else text[:length])}…"
