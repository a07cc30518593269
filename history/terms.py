"""What the log's index knows of each card."""

import unicodedata
from collections.abc import Iterator, Mapping
from enum import StrEnum
from functools import lru_cache
from typing import Any

from campaigns.cards import Card
from campaigns.models import Entry
from toolkit.text import folded

from .hooks import HistoryHooks

_PUNCTUATION = ".,:;!?\"“”()'"
GAMES_OWN = "game"
"""A further kind, of whatever has an entry of one of the game's own kinds that is not a roll."""


class Facet(StrEnum):
    AUDIENCE = "audience"
    WORD = "word"
    SESSION = "session"
    KIND = "kind"
    PERSONA = "persona"
    SKILL = "skill"
    RESULT = "result"
    ROLLER = "roller"
    ODDS_KEY = "stakes"
    BY_DICE = "by_dice"
    WEIGHT = "drama"


Term = tuple[Facet, Any]


@lru_cache(maxsize=4096)
def words_in(text: str) -> tuple[str, ...]:
    """Without case or accents."""
    plain = folded(text).replace("−", "-")
    if not plain.isascii():
        letters = unicodedata.normalize("NFD", plain)
        plain = unicodedata.normalize("NFC", "".join(c for c in letters if not "\u0300" <= c <= "\u036f"))
    return tuple(word.strip(_PUNCTUATION) or word for word in plain.split())


def parts_of(card: Card) -> Iterator[tuple[Card, list[Entry]]]:
    """What can be found by itself, with the entries that it is found by.

    An amendment belongs to what it amends, unless it is a roll or is seen by other people.
    """
    entries: list[Entry] = []
    apart: list[Card] = []
    waiting = [card]
    while waiting:
        each = waiting.pop()
        entries.append(each.entry)
        for child in each.children:
            is_apart = child.entry.is_roll or _audience(child.entry) != _audience(card.entry)
            (apart if is_apart else waiting).append(child)
    yield card, entries
    for child in apart:
        yield from parts_of(child)


def _audience(entry: Entry) -> tuple[str, int | None]:
    return str(entry.audience), None if entry.audience == "table" else entry.owner_id


def terms_of(
    part: Card, entries: list[Entry], hooks: HistoryHooks, personas: Mapping[int, list[int]]
) -> Iterator[Term]:
    """`personas` holds, by entry id, those whose ledgers it is in. Words come as whole texts."""
    head = part.entry
    yield Facet.AUDIENCE, _audience(head)
    yield Facet.SESSION, head.session_id
    for entry in entries:
        yield Facet.KIND, entry.kind
        if entry.kind in hooks.kinds and not entry.is_roll:
            yield Facet.KIND, GAMES_OWN
        for persona_id in (entry.data.get("persona"), *personas.get(entry.pk, ())):
            yield Facet.PERSONA, persona_id
        changed = (label for label, *_ in entry.data.get("changes", ()))
        for text in (entry.text, entry.data.get("who", ""), hooks.kinds.get(entry.kind, ""), *changed):
            yield Facet.WORD, text
    if head.is_roll:
        yield Facet.KIND, "roll"
        if head.data["persona"]:
            yield Facet.SKILL, head.data["test"]
        if not part.is_void and (throw := hooks.counted_roll(part)):
            yield Facet.RESULT, throw.result
            yield Facet.BY_DICE, throw.by_dice
            yield Facet.ROLLER, head.data["persona"]
            yield Facet.ODDS_KEY, throw.odds_key
            if head.data["persona"] and (weight := hooks.highlight(part).weight):
                yield Facet.WEIGHT, weight
