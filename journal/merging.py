"""Saving what a player typed, with the passages that their editor was never sent."""

from collections.abc import Container, Iterator

from toolkit.differences import patch_between, patched, places_after
from toolkit.refusals import Refusal

from .passages import Cut, as_seen, closed, cut_out, passages_in


def with_unseen(typed: str, stored: str, keys: Container[str]) -> str:
    """`keys` are of the passages that are the typist's own, those just typed included.

    Each other passage goes back as near to its place as it can without changing what anyone reads.
    """
    kept, cuts = cut_out(closed(stored), keys)
    if not cuts:
        return typed
    if typed == kept.strip():
        return stored
    for merged in _arrangements(typed, kept, cuts):
        is_as_typed = as_seen(merged, keys) == typed and as_seen(merged) == as_seen(typed)
        if is_as_typed and _unseen(merged, keys) == _unseen(closed(stored), keys):
            return merged
    raise Refusal("That could not be saved. See that each ```, %% and <!-- in it has its end.")


def _unseen(text: str, keys: Container[str]) -> list[str]:
    return [passage.source.strip() for passage in passages_in(text) if passage.key not in keys]


def _arrangements(typed: str, kept: str, cuts: list[Cut]) -> Iterator[str]:
    padded = typed + kept[len(kept.rstrip()) :]
    places = list(places_after(patch_between(kept, padded), (cut.at for cut in cuts)))
    yield patched(padded, ((at, at, cut.text) for at, cut in zip(places, cuts, strict=True))).strip()

    padded, paragraphs = f"{typed}\n\n", [cut.text.strip("\n") + "\n\n" for cut in cuts]
    starts = [at and padded.index("\n\n", min(max(at - 2, 0), len(typed))) + 2 for at in places]
    yield patched(padded, ((at, at, each) for at, each in zip(starts, paragraphs, strict=True))).strip()

    yield ("".join(paragraphs) + typed).strip()
