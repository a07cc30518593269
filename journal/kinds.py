"""The kinds of page. A campaign adds its own by typing them."""

from collections.abc import Iterable

USUAL = {
    "person": "People",
    "place": "Places",
    "faction": "Factions",
    "item": "Items",
    "thread": "Threads",
    "note": "Notes",
}


def heading_of(kind: str) -> str:
    return USUAL.get(kind, kind.capitalize())


def in_order(kinds: Iterable[str]) -> list[str]:
    """A campaign's own come before the notes."""
    *first, last = USUAL
    present = set(kinds)
    return [kind for kind in (*first, *sorted(present - set(USUAL)), last) if kind in present]
