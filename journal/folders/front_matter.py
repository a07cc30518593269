"""The YAML at the top of a note, as words: `no`, `010` and a date stay just as they were written."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import yaml

from toolkit.obsidian_syntax import WIKILINK

DEEPEST = 20

_BLOCK = re.compile(r"\s*+---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL | re.MULTILINE)
# People leave [[links]] and #tags unquoted. While YAML is read, noncharacters stand for their marks.
_MARKS = "[]{}#:,!"
_STAND_INS = "".join(chr(0xFDE0 + at) for at in range(len(_MARKS)))
_MASK, _UNMASK = str.maketrans(_MARKS, _STAND_INS), str.maketrans(_STAND_INS, _MARKS)
_HASHED_TAGS = re.compile(r"^(?:tags?:| *-) +\[?(?:#[^\s#,\]]++[ ,]*+)++\]?$", re.MULTILINE | re.IGNORECASE)
_INDENT = re.compile(r"^[ \t]+", re.MULTILINE)
_REMARK = re.compile(r"(?:^|\s)#(.*)")
_TEXT = "tag:yaml.org,2002:str"

_Scalar = tuple[str | None, bool, yaml.ScalarEvent]
"""With its key, or None if it is one, and whether it is in a list."""


class Unreadable(Exception):
    pass


class Property(NamedTuple):
    key: str
    """Of a nested one, all the keys that lead to it."""
    values: list[str]
    is_list: bool = False


def split(content: str) -> tuple[str, str]:
    """Its front matter and its text."""
    block = _BLOCK.match(content)
    return (block[1], content[block.end() :]) if block else ("", content)


def read(block: str) -> tuple[list[Property], list[str]]:
    """Its properties, with any that are repeated, and the remarks that follow a #."""
    masked = WIKILINK.sub(lambda link: link[0].translate(_MASK), block)
    masked = _HASHED_TAGS.sub(lambda line: line[0].replace("#", "#".translate(_MASK)), masked)
    masked = _INDENT.sub(lambda indent: indent[0].expandtabs(2), masked)
    properties: list[Property] = []
    between, at = [], 0
    try:
        for key, is_list, scalar in _scalars(masked):
            between.append(masked[at : scalar.start_mark.index if scalar.start_mark else at])
            at = scalar.end_mark.index if scalar.end_mark else at
            if "\0" in scalar.value:
                raise Unreadable
            if key is None or (not scalar.style and scalar.value in ("", "~", "null")):
                continue
            if not (is_list and properties and properties[-1].key == key):
                properties.append(Property(key, [], is_list))
            properties[-1].values.append(scalar.value.translate(_UNMASK))
    except yaml.YAMLError:
        raise Unreadable from None
    remarks = _REMARK.findall("\n".join([*between, masked[at:]]))
    return properties, [remark.translate(_UNMASK).strip() for remark in remarks if remark.strip()]


def _scalars(source: str) -> Iterator[_Scalar]:
    events = yaml.parse(source, yaml.CBaseLoader)
    for event in events:
        if isinstance(event, yaml.MappingStartEvent):
            yield from _scalars_under(event, events, ())
        elif isinstance(event, yaml.NodeEvent):
            raise Unreadable


def _scalars_under(
    node: yaml.Event, events: Iterator[yaml.Event], keys: tuple[str, ...], is_listed: bool = False
) -> Iterator[_Scalar]:
    """Anchors and aliases are refused, so nothing is ever expanded."""
    if getattr(node, "anchor", None) or getattr(node, "tag", None) or len(keys) > DEEPEST:
        raise Unreadable
    if isinstance(node, yaml.ScalarEvent):
        yield " ".join(filter(None, keys)), is_listed, node
        return
    while not isinstance(event := next(events), yaml.CollectionEndEvent):
        if isinstance(node, yaml.SequenceStartEvent):
            yield from _scalars_under(event, events, (*keys, ""), is_listed=True)
        elif isinstance(event, yaml.ScalarEvent) and not (event.anchor or event.tag):
            yield None, False, event
            yield from _scalars_under(next(events), events, (*keys, event.value.translate(_UNMASK)))
        else:
            raise Unreadable


def written(values: Mapping[str, object]) -> str:
    """What is text here is text to Obsidian too."""
    return yaml.dump(dict(values), Dumper=yaml.CSafeDumper, allow_unicode=True, sort_keys=False, width=10**6)


def written_bare(values: Mapping[str, str]) -> str:
    """With no quotation marks that YAML can do without, so that Obsidian takes `level: 3` for a number."""
    pairs = [(yaml.ScalarNode(_TEXT, key), _node(value)) for key, value in values.items()]
    mapping = yaml.MappingNode("tag:yaml.org,2002:map", pairs)
    return yaml.serialize(mapping, Dumper=yaml.CBaseDumper, allow_unicode=True, width=10**6)


def _node(value: str) -> yaml.Node:
    """Obsidian follows several links only in a list."""
    items = re.split(r"(?<=\]\]), ", value)
    if len(items) > 1 and all(map(WIKILINK.fullmatch, items)):
        return yaml.SequenceNode("tag:yaml.org,2002:seq", [yaml.ScalarNode(_TEXT, item) for item in items])
    return yaml.ScalarNode(_TEXT, value)
