"""What a Markdown file says, as a page's fields."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from toolkit.invisible_characters import tidied
from toolkit.obsidian_syntax import MARKDOWN_LINK, WIKILINK, local_link, wikilink
from toolkit.text import folded

from ..forms import LONGEST_NAME, MOST_NAMES
from ..passages import HIDING_WORD, closed, passages_in, secrets_in, with_gaps_closed
from . import front_matter
from .front_matter import Property, Unreadable
from .kind_words import first_kind_in, kind_meant_by
from .tags import tags_in
from .vaults import PICTURE_SUFFIXES

BROKEN = "Its front matter could not be read. It is kept at the top, as a comment that no player sees."
GAP = "One of its secrets was empty. Any paragraph right after that is now part of it."
NO_INLINE_TAGS = "inline-tags"
_PLACE_KEYS = ("location", "place", "lies in", "located in", "parent location", "parent", "region")
_PICTURE_KEYS = ("image", "portrait", "cover", "banner", "picture", "img")
# With the keys that only tell Obsidian how to show a note.
_HIDDEN_KEY = re.compile(rf"{HIDING_WORD}|^(?:cssclass|obsidian )|^(?:publish|permalink)$")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z])")


@dataclass
class Draft:
    path: str
    title: str = ""
    kind: str = ""
    aliases: str = ""
    tags: str = ""
    place: str = ""
    facts: str = ""
    caption: str = ""
    text: str = ""
    picture: str = ""
    """The file that it names as its head picture."""
    picture_digest: str = ""
    warnings: list[str] = field(default_factory=list)


def draft_of(path: str, content: str, wrapper: str = "") -> Draft:
    block, text = front_matter.split(content)
    draft = Draft(path, text=with_gaps_closed(text))
    if draft.text != text.strip():
        draft.warnings.append(GAP)
    try:
        properties, remarks = _properties_in(block)
    except Unreadable:
        properties, remarks = [], []
        draft.text = f"%%\n{_without_comment_marks(block).strip()}\n%%\n\n{draft.text}".strip()
        draft.warnings.append(BROKEN)
    *folders, stem = path.split("/")
    rest = _Properties(properties)
    draft.title = rest.line(("title",), 120) or _open_line(stem)[:120].strip() or "Untitled"
    draft.aliases = "\n".join(_distinct(rest.names(("aliases", "alias"), "[,;]")))
    tags = rest.names(("tags", "tag"), r"[,;\s]")
    if rest.line((NO_INLINE_TAGS,), 5) != "false":
        tags += inline_tags(draft.text, tags)
    draft.tags = "\n".join(_distinct(tags))
    hints = [*reversed(folders), wrapper, *(part for tag in tags for part in tag.split("/"))]
    draft.kind = rest.line(("kind",), 30).lower()[:30] or rest.kind() or first_kind_in(hints) or "note"
    draft.place, draft.picture, draft.caption = rest.place(), rest.picture(), rest.line(("caption",), 200)
    draft.facts = "\n".join([*rest.facts(), *(_hidden(f"# {remark}") for remark in remarks)]).strip()
    return draft


def inline_tags(text: str, beside: list[str]) -> list[str]:
    known = set(map(folded, beside))
    found = {folded(tag): tag for tag in tags_in(text) if len(tag) <= LONGEST_NAME}
    return [tag for name, tag in found.items() if name not in known]


def _properties_in(block: str) -> tuple[list[Property], list[str]]:
    properties, remarks = front_matter.read(block)
    # A comment that one value opens and another closes would hide those between.
    pieces = (piece for each in properties if each.key != "facts" for piece in (each.key, *each.values))
    if any(closed(piece) != piece for piece in (*pieces, *remarks)):
        raise Unreadable
    return properties, remarks


def _without_comment_marks(text: str) -> str:
    """For inside a comment, which they would end."""
    return re.sub("%(?=%)", "% ", text)


def _hidden(fact: str) -> str:
    return f"%% {_without_comment_marks(fact)} %%"


def _open_line(name: str) -> str:
    """A file's name is no place for a comment, so marks that look like one are only parted."""
    return _without_comment_marks(tidied(name)).replace("<!--", "<!- -").replace("[!", "[")


def _distinct(names: list[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, names)))[:MOST_NAMES]


def _target(value: str) -> str:
    """Of a value that is one link, or else the value itself."""
    if link := WIKILINK.fullmatch(value):
        return wikilink(link).target
    reference = local_link(link["address"]) if (link := MARKDOWN_LINK.fullmatch(value)) else None
    return reference.target if reference else value


class _Properties:
    """Each method takes those that a field can hold whole, and shows to every reader. The rest are facts."""

    def __init__(self, properties: list[Property]) -> None:
        self._left = properties

    def _open(self, keys: tuple[str, ...]) -> Iterator[tuple[Property, list[str]]]:
        named = [(re.sub("[_-]", " ", each.key.lower()), each) for each in self._left]
        for key in keys:
            for each in (each for name, each in named if name == key.replace("-", " ")):
                values = [tidied(value) for value in each.values]
                if not any(map(passages_in, (*values, *each.values))):
                    yield each, values

    def _take(self, taken: Property) -> None:
        self._left = [each for each in self._left if each is not taken]

    def line(self, keys: tuple[str, ...], longest: int) -> str:
        for each, (value, *others) in self._open(keys):
            if not others and len(value) <= longest:
                self._take(each)
                return value
        return ""

    def names(self, keys: tuple[str, ...], separator: str) -> list[str]:
        names: list[str] = []
        for each, values in self._open(keys):
            listed = values if each.is_list else re.split(separator, values[0])
            found = [name.strip().lstrip("#") for name in listed]
            fitting = [name for name in found if len(name) <= LONGEST_NAME and not passages_in(name)]
            names += fitting
            if len(names) > MOST_NAMES:
                break
            if fitting == found:
                self._take(each)
        return names

    def kind(self) -> str:
        """A word such as "city" says more than "place" does, so it stays as a fact too."""
        for each, values in self._open(("type",)):
            word = _target(values[0]).lower()
            if kind := kind_meant_by(word) or (word if len(word) <= 30 else ""):
                if len(values) == 1 and word == kind:
                    self._take(each)
                return kind
        return ""

    def place(self) -> str:
        for each, (value, *others) in self._open(_PLACE_KEYS):
            if (place := _open_line(_target(value))) and len(place) <= 300 and "[[" not in place:
                if not others:
                    self._take(each)
                return place
        return ""

    def picture(self) -> str:
        for each, (value, *others) in self._open(_PICTURE_KEYS):
            reference = local_link(_target(value))
            if reference and not others and reference.target.lower().endswith(PICTURE_SUFFIXES):
                self._take(each)
                return _without_comment_marks(reference.target)
        return ""

    def facts(self) -> Iterator[str]:
        for each in self._left:
            if each.key == "facts" and not secrets_in(lines := "\n".join(each.values)):
                yield lines
            elif value := ", ".join(filter(None, (" ".join(value.split()) for value in each.values))):
                fact = f"{' '.join(each.key.split())}: {value}"
                is_secret = any(map(secrets_in, (fact, *each.values)))
                yield _hidden(fact) if is_secret or _says_hidden(each.key) else fact


def _says_hidden(key: str) -> bool:
    return bool(_HIDDEN_KEY.search(_CAMEL_HUMP.sub(" ", key).lower()))
