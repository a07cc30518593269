"""Gieden, published in 2010 at jennifermccall.blogspot.com. docs/rulebook.md describes these names."""

from .combat import RATES, damage, initiative
from .dice import USUAL_DIFFICULTY, chance, needed, odds, successes
from .exhaustion import check_due, penalty_after, safe_rounds
from .levels import LEVELS
from .magic import DISCIPLINE_CAP, DISCIPLINES, cast_cost, circles, earns_side_effect, risks_taint
from .stats import DETERMINATION, GROUP_OF, MOST_DOTS, STAT_CAP, STAT_DOTS, STATS

__all__ = [
    "DETERMINATION",
    "DISCIPLINES",
    "DISCIPLINE_CAP",
    "GROUP_OF",
    "LEVELS",
    "MOST_DOTS",
    "RATES",
    "STATS",
    "STAT_CAP",
    "STAT_DOTS",
    "USUAL_DIFFICULTY",
    "cast_cost",
    "chance",
    "check_due",
    "circles",
    "damage",
    "earns_side_effect",
    "initiative",
    "needed",
    "odds",
    "penalty_after",
    "risks_taint",
    "safe_rounds",
    "successes",
]
