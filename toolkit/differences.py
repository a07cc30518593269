"""What changed between two texts."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from diff_match_patch import diff_match_patch

# After this long, what is left to compare counts as replaced.
COMPARING_SECONDS = 0.25
CONTEXT = 80

Patch = list[tuple[int, int, str]]
"""From where to where, and what takes its place. The stretches are in order."""


class Stretch(NamedTuple):
    change: Literal["removed", "kept", "added"]
    text: str


_CHANGES: dict[int, Literal["removed", "kept", "added"]] = {-1: "removed", 0: "kept", 1: "added"}
_WORD_END, _WORD_START = re.compile(r"\w{1,30}\Z"), re.compile(r"\w{1,30}")


def stretches(before: str, after: str, *, for_reading: bool = True) -> list[Stretch]:
    differ = diff_match_patch()
    differ.Diff_Timeout = COMPARING_SECONDS
    found = differ.diff_main(before, after, checklines=False)
    (differ.diff_cleanupSemantic if for_reading else differ.diff_cleanupEfficiency)(found)
    return [Stretch(_CHANGES[change], text) for change, text in found]


def patch_between(before: str, after: str) -> Patch:
    patch, at = [], 0
    for change, text in stretches(before, after, for_reading=False):
        end = at if change == "added" else at + len(text)
        if change != "kept":
            patch.append((at, end, text if change == "added" else ""))
        at = end
    return patch


def patched(text: str, patch: Iterable[tuple[int, int, str]]) -> str:
    parts, at = [], 0
    for start, end, added in patch:
        parts += [text[at:start], added]
        at = end
    return "".join(parts) + text[at:]


def places_after(patch: Patch, places: Iterable[int]) -> Iterator[int]:
    """Where these rising places of a text are once it is patched. Each stays behind what is added at it."""
    waiting, shift = patch[::-1], 0
    for place in places:
        while waiting and waiting[-1][1] <= place:
            start, end, added = waiting.pop()
            shift += len(added) - (end - start)
        yield min(place, waiting[-1][0] if waiting else place) + shift


def in_context(before: str, after: str) -> list[Stretch]:
    """Whole words that went and came, with a little of what stayed around them."""
    shown, removed, added = [], "", ""
    found = [*stretches(before, after), Stretch("kept", "")]
    for place, (change, text) in enumerate(found):
        if change != "kept":
            removed, added = (removed + text, added) if change == "removed" else (removed, added + text)
            continue
        is_last = place >= len(found) - 2
        if (removed[-1:] + added[-1:]).strip() and (start := _WORD_START.match(text)):
            removed, added, text = removed + start[0], added + start[0], text[start.end() :]
        shown += [Stretch("removed", removed), Stretch("added", added)]
        following = "" if is_last else found[place + 1].text
        end = _WORD_END.search(text[-30:]) if following[:1].strip() else None
        removed = added = end[0] if end else ""
        text = text.removesuffix(removed)
        if len(text) > 2 * CONTEXT:
            head, tail = text[:CONTEXT].rpartition(" ")[0], text[-CONTEXT:].partition(" ")[2]
            text = f"{head if place else ''} … {'' if is_last else tail}"
        shown.append(Stretch("kept", text))
    return [stretch for stretch in shown if stretch.text]
