"""What Obsidian adds to Markdown: [[links]], ![[pictures]], callouts, tasks, ==highlights== and <br>."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple
from urllib.parse import unquote

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markupsafe import Markup, escape

WIKILINK = re.compile(r"(?P<embeds>!?)\[\[(?P<inside>[^\[\]\n]{1,500})\]\]")
MARKDOWN_LINK = re.compile(
    r"(?P<embeds>!?)\[(?!\[[^\[\]\n]{1,500}\]\])"
    r"(?P<label>(?:[^\[\]\n]|\n(?![ \t]*\n)|\[[^\[\]\n]{0,200}\]|\[\[[^\[\]\n]{0,200}\]\]){0,500}+)\]"
    r"\((?P<address><[^<>\n]{1,1000}>|(?:[^()\s]|\([^()\s]{0,100}\)){1,1000}+)(?: +\"[^\"\n]{0,200}\")?\)"
)
DEFINITION = re.compile(
    r"^ {0,3}\[[^\[\]\n]{1,200}\]: *(?P<address>\S+\.md(?:#\S*)?|<[^<>\n]+\.md>) *$", re.MULTILINE
)
"""Of a link such as `[a man][1]`, if it leads to a note."""
_ELSEWHERE = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]*:|//|/(?!.*\.md(?:#|$))")
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
_HIGHLIGHT = re.compile(r"(?<![\w=])==(\w[^=<>]{0,500})==")
_CALLOUT = re.compile(r"\[!([^\]\n|]{1,40})[^\]\n]{0,80}\][+-]?(.*)")
_TASK = re.compile(r"\[(.)\] ")
_SIZE = re.compile(r"(?:^|\|)\s*([0-9]{1,4})(?:x[0-9]+)?\s*$")


class Reference(NamedTuple):
    """A link or a picture, as it was written."""

    target: str
    """A name or a path, with no `.md`. It is empty for a heading of the same page."""
    heading: str = ""
    label: str = ""
    embeds: bool = False

    @property
    def words(self) -> str:
        name = self.target.rpartition("/")[2] if " /" not in self.target else self.target
        heading = "" if self.heading.startswith("^") else self.heading
        return self.label or " › ".join(filter(None, (name, heading)))

    @property
    def caption_and_width(self) -> tuple[str, str]:
        size = _SIZE.search(self.label)
        return (self.label[: size.start()], size[1]) if size else (self.label, "")


def _reference(address: str, label: str, embeds: bool) -> Reference:
    target, _, heading = address.partition("#")
    return Reference(re.sub(r"(?i)\.md$", "", target.strip()), heading.strip(), label.strip(), embeds)


def wikilink(written: re.Match[str]) -> Reference:
    """In a table, its bar has a backslash."""
    address, _, label = written["inside"].replace("\\|", "|").partition("|")
    return _reference(address, label, bool(written["embeds"]))


def local_link(address: str, label: str = "", embeds: bool = False) -> Reference | None:
    """None if it leads to another site, or to an address of this one."""
    address = address.removeprefix("<").removesuffix(">")
    return None if not address or _ELSEWHERE.match(address) else _reference(unquote(address), label, embeds)


def references_in(text: str) -> Iterator[Reference]:
    """Without parsing it, so those in code count too."""
    yield from map(wikilink, WIKILINK.finditer(text))
    if "](" in text:
        links = MARKDOWN_LINK.finditer(text)
        yield from filter(None, (local_link(it["address"], it["label"], bool(it["embeds"])) for it in links))


def without_local_links(text: str) -> str:
    """For where they lead nowhere: each is left as its words, and a picture as nothing."""

    def words(written: re.Match[str]) -> str:
        if not local_link(written["address"]):
            return written[0]
        return "" if written["embeds"] else written["label"]

    text = WIKILINK.sub(lambda written: "" if written["embeds"] else wikilink(written).words, text)
    text = (
        DEFINITION.sub(lambda it: "" if local_link(it["address"]) else it[0], text) if "]:" in text else text
    )
    return MARKDOWN_LINK.sub(words, text) if "](" in text else text


class Links:
    """Where a text's links lead for one reader. Here, they lead nowhere."""

    def opening_tag(self, reference: Reference) -> Markup:
        """Of an <a>."""
        return Markup("<a>")

    def link(self, reference: Reference) -> Markup:
        return Markup("{}{}</a>").format(self.opening_tag(reference), reference.words)

    def picture(self, reference: Reference) -> Markup:
        return self.link(reference._replace(label=reference.caption_and_width[0]))

    def text(self, words: str) -> Markup:
        """Those outside any link."""
        return escape(words)

    def heading_id(self, words: str) -> str:
        return ""


def _wikilink(state: StateInline, silent: bool) -> bool:
    written = WIKILINK.match(state.src, state.pos, state.posMax)
    # "[[1]](address)" is a Markdown link.
    if not written or state.src.startswith("(http", written.end()) or not (found := wikilink(written)).words:
        return False
    if not silent:
        state.push("wikilink", "", 0).meta["reference"] = found
    state.pos = written.end()
    return True


def _line_break(state: StateInline, silent: bool) -> bool:
    if written := _BREAK.match(state.src, state.pos, state.posMax):
        if not silent:
            state.push("hardbreak", "br", 0)
        state.pos = written.end()
    return bool(written)


def _definition(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A footnote would pass for one, and its word would not be shown."""
    is_footnote = state.src.startswith("[^", state.bMarks[start] + state.tShift[start])
    return not is_footnote and rules_block.reference(state, start, end, silent)


def _callouts_and_tasks(state: StateCore) -> None:
    for block, inline in zip(state.tokens, state.tokens[2:], strict=False):
        if inline.type != "inline":
            continue
        if block.type == "blockquote_open" and (callout := _CALLOUT.match(inline.content)):
            block.attrSet("class", "aside")
            title = callout[2].strip() or callout[1].capitalize()
            inline.content = (title if "**" in title else f"**{title}**") + inline.content[callout.end() :]
        elif block.type == "list_item_open" and (task := _TASK.match(inline.content)):
            block.attrSet("class", "task")
            inline.content = f"{'☐' if task[1] == ' ' else '☑'} {inline.content[task.end() :]}"


def _mark_linked_words(state: StateCore) -> None:
    """A link cannot hold another."""
    for token in state.tokens:
        depth = 0
        for child in token.children or ():
            depth += {"link_open": 1, "link_close": -1}.get(child.type, 0)
            if depth:
                child.meta["is_linked"] = True


def _draw_text(renderer: Any, tokens: Sequence[Token], at: int, options: Any, env: Any) -> str:
    token = tokens[at]
    html = escape(token.content) if "is_linked" in token.meta else env["links"].text(token.content)
    return _HIGHLIGHT.sub(r"<mark>\1</mark>", str(html))


def _draw_wikilink(renderer: Any, tokens: Sequence[Token], at: int, options: Any, env: Any) -> str:
    reference, links = tokens[at].meta["reference"], env["links"]
    return str(links.picture(reference) if reference.embeds else links.link(reference))


def _draw_link(renderer: Any, tokens: Sequence[Token], at: int, options: Any, env: Any) -> str:
    reference = local_link(str(tokens[at].attrs["href"]))
    html = (
        env["links"].opening_tag(reference) if reference else renderer.renderToken(tokens, at, options, env)
    )
    return str(html)


def _draw_picture(renderer: Any, tokens: Sequence[Token], at: int, options: Any, env: Any) -> str:
    """One from elsewhere is only linked to, as loading it would tell that site who reads what."""
    address, label = str(tokens[at].attrs["src"]), tokens[at].content
    if reference := local_link(address, label, embeds=True):
        return str(env["links"].picture(reference))
    if "is_linked" in tokens[at].meta or address.startswith("data:"):
        return str(escape(label or "A picture"))
    return str(Markup('<a href="{}" rel="nofollow noreferrer">{}</a>').format(address, label or address))


def _draw_heading(renderer: Any, tokens: Sequence[Token], at: int, options: Any, env: Any) -> str:
    name = env["links"].heading_id(tokens[at + 1].content)
    return f'<{tokens[at].tag} id="{escape(name)}">' if name else f"<{tokens[at].tag}>"


def plugin(parser: MarkdownIt) -> None:
    """Rendering then needs a `Links` as `env["links"]`."""
    parser.block.ruler.at("reference", _definition)
    parser.inline.ruler.before("link", "wikilink", _wikilink)
    parser.inline.ruler.before("link", "line_break", _line_break)
    parser.core.ruler.before("inline", "callouts_and_tasks", _callouts_and_tasks)
    parser.core.ruler.push("mark_linked_words", _mark_linked_words)
    parser.add_render_rule("text", _draw_text)
    parser.add_render_rule("wikilink", _draw_wikilink)
    parser.add_render_rule("link_open", _draw_link)
    parser.add_render_rule("image", _draw_picture)
    parser.add_render_rule("heading_open", _draw_heading)
