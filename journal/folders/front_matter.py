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
            if key is None or (not scalar.style and scalar.value in ("", "~", "null")):
                continue
            if not (is_list and properties and properties[-1].key == key):
                properties.append(Property(key, [], is_list))
            properties[-1].values.append(scalar.value.translate(_UNMASK))
    except yaml.YAMLError:
        raise Unreadable from None
    remarks = _REMARK.findall("\n".join([*between, masked[at:]]))
    return properties, [remark.translate(_UNMASK).strip() for remark in remarks if remark.strip()]


def _scalars(source: str) -> Iterator[tuple[str | None, bool, yaml.ScalarEvent]]:
    """Each with its key, or None if it is one, and whether it is in a list. Nothing is ever expanded."""
    # For each open mapping, the key whose value comes next, if any. For a list, "".
    keys: list[str | None] = []
    lists: list[bool] = []
    for event in yaml.parse(source, yaml.CBaseLoader):
        if isinstance(event, yaml.CollectionEndEvent):
            del keys[-1], lists[-1]
        elif not isinstance(event, yaml.NodeEvent):
            continue
        elif event.anchor or getattr(event, "tag", None) or len(keys) > DEEPEST or (not keys and not isinstance(event, yaml.MappingStartEvent)):
            raise Unreadable
        elif keys and keys[-1] is None:
            if not isinstance(event, yaml.ScalarEvent):
                raise Unreadable
            keys[-1] = event.value.translate(_UNMASK)
            yield None, False, event
            continue
        elif isinstance(event, yaml.ScalarEvent):
            yield " ".join(filter(None, keys)), lists[-1], event
        else:
            lists.append(isinstance(event, yaml.SequenceStartEvent))
            keys.append("" if lists[-1] else None)
            continue
        if keys and not lists[-1]:
            keys[-1] = None


def written(values: Mapping[str, object]) -> str:
    """What is text here is text to Obsidian too."""
    return yaml.dump(dict(values), Dumper=yaml.CSafeDumper, allow_unicode=True, sort_keys=False, width=10**6)


def written_bare(values: Mapping[str, str]) -> str:
    """With no quotation marks that YAML can do without, so that Obsidian takes `level: 3` for a number."""
    pairs = [(yaml.ScalarNode(_TEXT, key), yaml.ScalarNode(_TEXT, value)) for key, value in values.items()]
    mapping = yaml.MappingNode("tag:yaml.org,2002:map", pairs)
    return str(yaml.serialize(mapping, yaml.CBaseDumper, allow_unicode=True, width=10**6))
