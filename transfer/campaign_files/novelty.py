"""Which cards of an imported log are worth a trial drawing. Drawing them all would take most of an import."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from typing import Any

from campaigns.cards import Card
from campaigns.models import Campaign


class Novelty:
    """A card is new if its form is, or if it holds a value that no card of that form has held there.

    Its form is what templates branch on: kinds, audiences and keys, and which values are empty.
    """

    def __init__(self, campaign: Campaign) -> None:
        self._open_session_id = campaign.open_session_id
        self._met: dict[Hashable, set[Hashable]] = defaultdict(set)

    def is_in(self, card: Card) -> bool:
        met = self._met[self._form_of(card)]
        count = len(met)
        for place, part in enumerate(card.walk()):
            met.add((place, part.entry.owner_id))
            # Only its hash is kept, as a value may be a whole note.
            met.update(hash((place, *value)) for value in _values_in(part.entry.data))
        return len(met) > count

    def _form_of(self, card: Card) -> Hashable:
        entry = card.entry
        return (
            entry.kind,
            entry.audience,
            entry.on_table,
            entry.session_id and entry.session_id == self._open_session_id,
            tuple((key, type(value), bool(value)) for key, value in entry.data.items()),
            tuple(map(self._form_of, card.children)),
        )


def _values_in(data: dict[str, Any]) -> Iterator[tuple[str, Hashable]]:
    for key, value in data.items():
        if isinstance(value, list):
            yield key, len(value)
            yield from ((key, repr(item)) for item in value)
        else:
            yield key, repr(value)
