"""Geoza in recaps, searches and statistics."""

from collections.abc import Mapping
from fractions import Fraction

from campaigns.cards import Card
from campaigns.formats import counted, percent
from campaigns.markdown import literal
from campaigns.models import Campaign
from personas.geoza.library import Library
from rulebook import geoza
from rulebook.geoza import Degree

from ..casual import LARGEST_POOL
from ..memory.games import Dial, Drama, MemoryHooks, Stakes, Throw
from .outcomes import degree_of, spent_on

_WEIGHTS = {
    Degree.MYTHIC_SUCCESS: 3,
    Degree.CATASTROPHIC_FAILURE: 3,
    Degree.EXTRAORDINARY_SUCCESS: 2,
    Degree.MISERABLE_FAILURE: 2,
}
LONG_ODDS = Fraction(1, 4)


def _stakes(card: Card) -> Stakes:
    """Only the difference of skill and Difficulty matters, which leaves far fewer odds to work out."""
    test = card.facts
    return len(test["dice"]), test["difficulty"] - (test["skill"] or 0) - test["bonus"], test["no_die"]


def _odds(stakes: Stakes) -> list[Fraction]:
    pool, needed, no_die = stakes
    return list(geoza.odds(pool, 0, needed, no_die=no_die).values())


def _stakes_for(campaign: Campaign, dials: Mapping[str, int]) -> Stakes:
    return dials["pool"], dials["difficulty"] - dials["skill"], Library(campaign).rules.no_die


def _drama(card: Card) -> Drama:
    """The ends of the ladder, and upsets. A roll with Myth spent on it has a section of its own."""
    if spent_on(card):
        return Drama()
    degree, (pool, needed, no_die) = degree_of(card), _stakes(card)
    chance = geoza.chance(pool, 0, needed, no_die=no_die)
    is_upset = (chance if degree.succeeds else 1 - chance) <= LONG_ODDS
    why = f"though {percent(chance)} likely to succeed" if is_upset else ""
    return Drama(_WEIGHTS.get(degree, 0) + is_upset, why)


def _spend(card: Card) -> str:
    test, told = card.facts, card.amended_by("story")
    spent = f"spent {counted(spent_on(card), 'Myth Point')} on {literal(test['test'])}"
    line = f"**{literal(test['who'])}** {spent}, turning {Degree(test['degree'])} into {degree_of(card)}."
    return f"{line} *“{literal(told[-1].text)}”*" if told else line


def _recap_sections(cards: list[Card]) -> dict[str, list[str]]:
    return {"Myth": [_spend(card) for card in cards if card.entry.kind == "test" and spent_on(card)]}


HOOKS = MemoryHooks(
    result_name="Degree",
    results=tuple(map(str, Degree)),
    first_success=Degree.MARGINAL_SUCCESS,
    kinds={"spend": "Myth spends", "purchase": "Myth bought", "lapse": "Lapsed points"},
    throw_of=lambda card: Throw(_stakes(card), card.facts["degree"], int(degree_of(card))),
    odds=_odds,
    faces_of=lambda card: [face for face, _ in card.entry.data["dice"]],
    dials={"pool": Dial("Dice", 1, LARGEST_POOL, 3), "skill": Dial("Skill", 0, 20, 3)},
    stakes_for=_stakes_for,
    charted_points=("myth", "xp"),
    drama=_drama,
    recap_sections=_recap_sections,
)
