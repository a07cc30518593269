"""Gieden in searches and statistics, and its part in a recap."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache

from campaigns.cards import Card
from campaigns.models import Campaign
from history.hooks import Dial, Drama, MemoryHooks, Stakes, Throw
from rolls.rolling import LARGEST_POOL
from rulebook import gieden
from toolkit.text import counted, percent

from .recaps import deed_of, recap_sections

# Larger numbers of successes are rare, and are counted together with this one.
MANY = 7
LONG_ODDS = Fraction(1, 6)
VERY_LONG_ODDS = Fraction(1, 25)


def _throw_of(card: Card) -> Throw | None:
    """Initiative has no successes, and a check at Physicality 0 has no dice."""
    roll = card.facts
    if "successes" not in roll or not roll["dice"]:
        return None
    result = min(roll["successes"], MANY)
    return Throw((len(roll["dice"]), roll["needed"]), result, result)


def _odds(stakes: Stakes) -> list[Fraction]:
    odds = [Fraction()] * (MANY + 1)
    for successes, chance in gieden.odds(*stakes).items():
        odds[min(successes, MANY)] += chance
    return odds


def _stakes_for(campaign: Campaign, dials: Mapping[str, int]) -> Stakes:
    return dials["pool"], gieden.needed(dials["difficulty"], dials["penalty"])


def _drama(card: Card) -> Drama:
    """What the roll did, if that is worth telling, and otherwise how unlikely it was."""
    if not (throw := _throw_of(card)):
        return Drama()
    deed, luck = deed_of(card), _luck(throw)
    return Drama(deed.weight + luck.weight, deed.why) if deed.weight else luck


@lru_cache(maxsize=4096)
def _luck(throw: Throw) -> Drama:
    odds = _odds(throw.stakes)
    chance = sum(odds[throw.result :], Fraction()) if throw.result else odds[0]
    why = f"only {percent(chance)} likely".replace("only <", "less than ")
    return Drama((chance <= LONG_ODDS) + (chance <= VERY_LONG_ODDS), why)


HOOKS = MemoryHooks(
    result_name="Successes",
    results=(
        "No success",
        *(counted(successes, "success", "successes") for successes in range(1, MANY)),
        f"{MANY} or more",
    ),
    first_success=1,
    kinds={
        "attack": "Attacks",
        "dodge": "Dodges",
        "cast": "Casts",
        "exhaustion": "Exhaustion checks",
        "verdict": "Taints and risks",
        "mark": "Marks on a sheet",
    },
    throw_of=_throw_of,
    odds=_odds,
    faces_of=lambda card: list(card.entry.data["dice"]),
    dials={"pool": Dial("Dice", 1, LARGEST_POOL, 4), "penalty": Dial("Penalty", 0, 10, 0)},
    stakes_for=_stakes_for,
    charted_points=("xp",),
    drama=_drama,
    recap_sections=recap_sections,
)
