"""Gieden in searches and statistics, and its part in a recap."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache

from campaigns.cards import Card
from campaigns.models import Campaign
from history.hooks import CountedRoll, Dial, Highlight, HistoryHooks, OddsKey
from rolls.rolling import LARGEST_POOL
from rulebook import gieden
from toolkit.text import counted, percent

from .entries import InitiativeRoll, PoolRoll
from .recaps import deed_of, recap_sections

# Larger numbers of successes are rare, and are counted together with this one.
MANY = 7
LONG_ODDS = Fraction(1, 6)
VERY_LONG_ODDS = Fraction(1, 25)


def _counted_roll(card: Card) -> CountedRoll | None:
    """Initiative has no successes, and a check at Physicality 0 has no dice."""
    if card.entry.kind == InitiativeRoll.kind or not (roll := card.read(PoolRoll)).dice:
        return None
    result = min(roll.successes, MANY)
    return CountedRoll((len(roll.dice), roll.needed), result, result)


def _odds(odds_key: OddsKey) -> list[Fraction]:
    odds = [Fraction()] * (MANY + 1)
    for successes, chance in gieden.odds(*odds_key).items():
        odds[min(successes, MANY)] += chance
    return odds


def _odds_key_for(campaign: Campaign, dials: Mapping[str, int]) -> OddsKey:
    return dials["pool"], gieden.needed(dials["difficulty"], dials["penalty"])


def _highlight(card: Card) -> Highlight:
    """What the roll did, if that is worth telling, and otherwise how unlikely it was."""
    if not (throw := _counted_roll(card)):
        return Highlight()
    deed, luck = deed_of(card), _luck(throw)
    return Highlight(deed.weight + luck.weight, deed.why) if deed.weight else luck


@lru_cache(maxsize=4096)
def _luck(throw: CountedRoll) -> Highlight:
    odds = _odds(throw.odds_key)
    chance = sum(odds[throw.result :], Fraction()) if throw.result else odds[0]
    why = f"only {percent(chance)} likely".replace("only <", "less than ")
    return Highlight((chance <= LONG_ODDS) + (chance <= VERY_LONG_ODDS), why)


def _faces_of(card: Card) -> list[int]:
    return list(
        card.read(InitiativeRoll).dice if card.entry.kind == InitiativeRoll.kind else card.read(PoolRoll).dice
    )


HISTORY_HOOKS = HistoryHooks(
    result_name="Successes",
    results=(
        "No success",
        *(counted(successes, "success", "successes") for successes in range(1, MANY)),
        f"{MANY} or more",
    ),
    first_success=1,
    counted_roll=_counted_roll,
    odds=_odds,
    faces_of=_faces_of,
    dials={"pool": Dial("Dice", 1, LARGEST_POOL, 4), "penalty": Dial("Penalty", 0, 10, 0)},
    odds_key_for=_odds_key_for,
    charted_points=("xp",),
    highlight=_highlight,
    recap_sections=recap_sections,
)
