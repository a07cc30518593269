"""What search, statistics and recaps ask of a game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from campaigns.cards import Card
from campaigns.games import BaseGame
from campaigns.models import Campaign

OddsKey = tuple[int, ...]
"""The numbers that settle a roll's odds, in an order of the game's own."""


@dataclass(frozen=True)
class CountedRoll:
    """A roll as statistics count it. A result is a place in `HistoryHooks.results`."""

    odds_key: OddsKey
    by_dice: int
    result: int
    """After anything that was spent on it."""


@dataclass(frozen=True)
class Highlight:
    """How much a roll stands out. With no weight, it is no turning point."""

    weight: int = 0
    why: str = ""
    """A phrase to follow its result, if that does not say why."""
    sentences: tuple[str, ...] = ()
    """Ways to tell the whole of it in Markdown, if the game has better words than its result and `why`."""
    is_always_told: bool = False
    """For a roll that is amended by one of the game's own kinds of entry."""


@dataclass(frozen=True)
class Dial:
    """A number that the odds explorer asks for."""

    label: str
    low: int
    high: int
    usual: int


@dataclass(frozen=True)
class HistoryHooks:
    result_name: str
    results: tuple[str, ...]
    """Worst first."""
    first_success: int
    counted_roll: Callable[[Card], CountedRoll | None]
    """None for a roll that neither succeeds nor fails."""
    odds: Callable[[OddsKey], Sequence[Fraction]]
    """The exact chance of each result."""
    faces_of: Callable[[Card], list[int]]
    dials: Mapping[str, Dial]
    """The explorer's numbers, other than the difficulty."""
    odds_key_for: Callable[[Campaign, Mapping[str, int]], OddsKey]
    """From the dials and "difficulty"."""
    charted_points: tuple[str, ...]
    highlight: Callable[[Card], Highlight]
    recap_sections: Callable[[list[Card]], Mapping[str, list[str]]]
    """The game's own headings for a recap, with their lines in Markdown.

    It is given the cards that hold a kind which `is_in_recaps`, and each part of them that stands.
    """


def history_hooks(game: BaseGame) -> HistoryHooks:
    return game.part(HistoryHooks)
