"""Skills and Aspects as people write them: `Riding 3`, `Craft: Farming 2`, `Superstition (Undead) 2`."""

import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches

from toolkit.text import folded

from .copies import AspectCopy, Grant, Option, SkillCopy

Items = Mapping[str, SkillCopy | AspectCopy]

# A new item starts on each line, and after a comma that follows a rank.
_BETWEEN_ITEMS = re.compile(r"[\r\n;]+|(?<=[0-9)]),(?! ?[-+−–0-9])")
_BETWEEN_OPTIONS = re.compile(r"(?<=[0-9]) or ", re.I)
_RANKED = re.compile(r"(.{1,130}?)[ :]+([0-9]{1,2})")
_UNTRAINED_MARK = re.compile(r" ?\(U\)", re.I)


def items_in(text: str) -> Iterator[str]:
    for item in _BETWEEN_ITEMS.split(text):
        if item := " ".join(item.split()).strip("•*- ,."):
            yield item


class Reader:
    """Reads names against one shelf. It raises ValueError with a sentence that quotes the line."""

    def __init__(self, items: Items, noun: str) -> None:
        self.by_name = {folded(item.name): item for item in items.values()}
        self.noun = noun

    def option(self, text: str) -> Option:
        match = _RANKED.fullmatch(_UNTRAINED_MARK.sub("", text))
        if not match:
            raise ValueError(f"“{text}” needs a rank after its name.")
        key, subject = self.name(match[1])
        return Option(key=key, subject=subject, rank=int(match[2]))

    def options(self, text: str) -> tuple[Option, ...]:
        return tuple(self.option(option) for option in _BETWEEN_OPTIONS.split(text))

    def name(self, text: str) -> tuple[str, str]:
        """The item's key, and its subject."""
        for name, subject in _readings(text):
            item = self.by_name.get(folded(name))
            if item and (item.takes_subject or not subject) and len(subject) <= 60:
                whole = self.by_name.get(folded(item.named(subject)), item)
                return (item.key, subject.replace("|", "/")) if whole is item else (whole.key, "")
        near = get_close_matches(folded(text), self.by_name, n=1, cutoff=0.8)
        hint = f" Did you mean {self.by_name[near[0]].name}?" if near else ""
        raise ValueError(f"“{text}” is not among the library's {self.noun}.{hint}")


def _readings(text: str) -> Iterator[tuple[str, str]]:
    """Each way to split the text into a name and a subject."""
    yield text, ""
    if match := re.fullmatch(r"(.+?) ?\((.+)\)", text) or re.fullmatch(r"(.+?): ?(.+)", text):
        yield match[1], match[2].strip()
    words = text.split()
    for split in range(1, len(words)):
        yield " ".join(words[split:]), " ".join(words[:split])


def written(grant: Grant, items: Items) -> str:
    return " or ".join(f"{items[option.key].named(option.subject)} {option.rank}" for option in grant.options)
