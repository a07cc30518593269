"""The words by which people sort their notes, and the kinds of page that they mean."""

import re
from collections.abc import Iterable

_WORDS = {
    "person": "person people npc pc character player villain ally allies cast deity deities god",
    "place": "place location region city cities town village settlement dungeon landmark geography atlas",
    "faction": "faction organization organisation guild group cult family families",
    "item": "item object artifact artefact relic treasure loot equipment",
    "thread": "thread quest plot hook mystery mysteries rumor rumour",
}
_KINDS = {word + s: kind for kind, words in _WORDS.items() for word in words.split() for s in ("", "s")}


def kind_meant_by(name: str) -> str:
    """By its last word, as in "03-WORLD", "Magic Items" or "non-player-character"."""
    words = re.findall(r"[^\W\d_]+", name.lower())
    return _KINDS.get(words[-1], "") if words else ""


def first_kind_in(names: Iterable[str]) -> str:
    return next(filter(None, map(kind_meant_by, names)), "")
