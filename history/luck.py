"""A persona's results beside what the odds of those very rolls would give."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import lru_cache
from math import sqrt
from statistics import NormalDist

from django.db.models import Count

from campaigns.games import BaseGame
from personas.models import Persona

from .hooks import OddsKey, history_hooks
from .models import SearchRowQuerySet

# With fewer, the bell curve is too poor a guide to call anyone cursed.
FEWEST_ROLLS = 10
# By the share of fair dice that would have done worse.
_LABELS = ((0.025, "Cursed"), (0.16, "Unlucky"), (0.84, "About average"), (0.975, "Lucky"), (1, "Blessed"))


@dataclass(frozen=True)
class Luck:
    rolled: list[int]
    expected: list[float]
    """Each result's count, worst first."""
    first_success: int
    share_below: float | None
    """The share of fair dice whose results, added up, would be lower. None if it is too early to say."""

    @property
    def rolls(self) -> int:
        return sum(self.rolled)

    @property
    def successes(self) -> int:
        return sum(self.rolled[self.first_success :])

    @property
    def expected_successes(self) -> float:
        return sum(self.expected[self.first_success :])

    @property
    def percentile(self) -> int:
        """Never 0 or 100, as fair dice can do anything."""
        return min(max(round(100 * (self.share_below or 0)), 1), 99)

    @property
    def label(self) -> str:
        if self.share_below is None:
            return "Too early to say"
        return next(label for limit, label in _LABELS if self.share_below <= limit)


def luck_among(
    rows: SearchRowQuerySet, game: BaseGame, personas: list[Persona]
) -> tuple[Luck, dict[Persona, Luck]]:
    """Of these personas together, and of each that has rolled."""
    tallies = rows.filter(roller_id__in=[each.pk for each in personas]).values_list(
        "roller_id", "odds_key", "by_dice"
    )
    results: dict[int | None, Counter[int]] = defaultdict(Counter)
    odds_keys: dict[int | None, Counter[OddsKey]] = defaultdict(Counter)
    for roller, odds_key, by_dice, count in tallies.annotate(count=Count("*")):
        for whose in (None, roller):
            results[whose][by_dice] += count
            odds_keys[whose][tuple(map(int, odds_key.split()))] += count
    each = {one: luck_from(game, results[one.pk], odds_keys[one.pk]) for one in personas if one.pk in results}
    return luck_from(game, results[None], odds_keys[None]), each


def luck_from(game: BaseGame, results: Counter[int], odds_key: Counter[OddsKey]) -> Luck:
    hooks = history_hooks(game)
    expected, mean, variance = [0.0] * len(hooks.results), 0.0, 0.0
    for each, count in odds_key.items():
        chances, its_mean, its_variance = _spread(game, each)
        expected = [so_far + count * chance for so_far, chance in zip(expected, chances, strict=True)]
        mean, variance = mean + count * its_mean, variance + count * its_variance
    total = sum(result * count for result, count in results.items())
    can_say = results.total() >= FEWEST_ROLLS and variance > 0
    share_below = NormalDist(mean, sqrt(variance)).cdf(total) if can_say else None
    return Luck(
        [results[result] for result in range(len(expected))], expected, hooks.first_success, share_below
    )


@lru_cache(maxsize=4096)
def _spread(game: BaseGame, odds_key: OddsKey) -> tuple[list[float], float, float]:
    """One roll's chances, and the mean and variance of its result."""
    chances = [float(chance) for chance in history_hooks(game).odds(odds_key)]
    mean = sum(result * chance for result, chance in enumerate(chances))
    return chances, mean, sum((result - mean) ** 2 * chance for result, chance in enumerate(chances))
