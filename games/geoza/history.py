"""Geoza in recaps, searches and statistics."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache

from campaigns.cards import Card
from campaigns.models import Campaign
from history.hooks import CountedRoll, Dial, Highlight, HistoryHooks, OddsKey
from rolls.rolling import LARGEST_POOL
from rulebook import geoza
from rulebook.geoza import Degree
from toolkit.markdown import literal
from toolkit.text import counted, listed, percent

from .entries import Outcome, SkillTest, Story
from .library.library import Library
from .play.skill_tests import degree_of, spent_on

_WEIGHTS = {
    Degree.MYTHIC_SUCCESS: 3,
    Degree.CATASTROPHIC_FAILURE: 3,
    Degree.EXTRAORDINARY_SUCCESS: 2,
    Degree.MISERABLE_FAILURE: 2,
}
LONG_ODDS = Fraction(1, 4)
_TRIUMPHS = (
    "{who} shines at {test}, with {result}.",
    "{who} makes {test} look easy: {result}.",
    "{who}'s {test} is {result}.",
)
_DISASTERS = (
    "{who}'s {test} ends in {result}.",
    "{test} goes badly wrong for {who}: {result}.",
    "{who} tries {test}, and meets with {result}.",
)
_LONG_SHOTS = (
    "Against the odds ({chance}), {who} manages {test}: {result}.",
    "{who} has little hope at {test} ({chance}), and still wins {result}.",
)
_SLIPS = (
    "{test} should be safe for {who} ({chance}), but ends in {result}.",
    "With the odds in favour ({chance}), {who} still slips at {test}: {result}.",
)
_RESCUES = (
    "{who} is failing at {test}, until fate steps in for {points}",
    "It takes {points} to save {who}'s {test}",
)
_NUDGES = ("{who} spends {points} to lift {test} to {result}",)


def _odds_key(card: Card) -> OddsKey:
    """Only the difference of skill and Difficulty matters, which leaves far fewer odds to work out."""
    test = card.read(SkillTest)
    return len(test.dice), test.difficulty - (test.skill or 0) - test.bonus, test.no_die


def _odds(odds_key: OddsKey) -> list[Fraction]:
    pool, needed, no_die = odds_key
    return list(geoza.odds(pool, 0, needed, no_die=no_die).values())


def _odds_key_for(campaign: Campaign, dials: Mapping[str, int]) -> OddsKey:
    return dials["pool"], dials["difficulty"] - dials["skill"], Library(campaign).rules.no_die


def _highlight(card: Card) -> Highlight:
    """The ends of the ladder, upsets, and a Myth spend that has its line of story."""
    if spent := spent_on(card):
        told = card.amended_by(Story)
        return _turn_of_fate(card, spent, told[-1].text) if told else Highlight()
    weight, wordings, chance = _stir_of(_odds_key(card), card.read(Outcome).degree)
    return Highlight(weight, sentences=_worded(card, wordings, chance=chance)) if weight else Highlight()


@lru_cache(maxsize=4096)
def _stir_of(odds_key: OddsKey, rolled: int) -> tuple[int, tuple[str, ...], str]:
    """A roll's weight, the ways to tell it, and its chance of success."""
    (pool, needed, no_die), degree = odds_key, Degree(rolled)
    chance = geoza.chance(pool, 0, needed, no_die=no_die)
    is_upset = (chance if degree.succeeds else 1 - chance) <= LONG_ODDS
    usual, upsets = (_TRIUMPHS, _LONG_SHOTS) if degree.succeeds else (_DISASTERS, _SLIPS)
    return _WEIGHTS.get(degree, 0) + is_upset, upsets if is_upset else usual, percent(chance)


def _turn_of_fate(card: Card, spent: int, story: str) -> Highlight:
    is_rescue = degree_of(card).succeeds and not card.read(Outcome).degree.succeeds
    turns = _worded(card, _RESCUES if is_rescue else _NUDGES, points=counted(spent, "Myth Point"))
    return Highlight(sentences=tuple(f"{turn}: *“{literal(story)}”*" for turn in turns), is_always_told=True)


def _worded(card: Card, wordings: tuple[str, ...], **more: str) -> tuple[str, ...]:
    degree = str(degree_of(card))
    words = _names(card) | more | {"result": f"{'an' if degree.startswith('E') else 'a'} {degree}"}
    return tuple(wording.format_map(words) for wording in wordings)


def _names(card: Card) -> dict[str, str]:
    test = card.read(SkillTest)
    return {"who": f"**{literal(test.who)}**", "test": literal(test.test)}


def _recap_sections(cards: list[Card]) -> dict[str, list[str]]:
    spends: dict[str, Counter[str]] = defaultdict(Counter)
    for card in cards:
        if card.entry.kind == SkillTest.kind and spent_on(card):
            names = _names(card)
            spends[names["who"]][names["test"]] += spent_on(card)
    told = (
        f"{who} spends {counted(on.total(), 'Myth Point')}, on {listed(on)}." for who, on in spends.items()
    )
    return {"Myth": list(told)}


HISTORY_HOOKS = HistoryHooks(
    result_name="Degree",
    results=tuple(map(str, Degree)),
    first_success=Degree.MARGINAL_SUCCESS,
    counted_roll=lambda card: CountedRoll(_odds_key(card), card.read(Outcome).degree, int(degree_of(card))),
    odds=_odds,
    faces_of=lambda card: card.read(SkillTest).faces,
    dials={"pool": Dial("Dice", 1, LARGEST_POOL, 3), "skill": Dial("Skill", 0, 20, 3)},
    odds_key_for=_odds_key_for,
    charted_points=("myth", "xp"),
    highlight=_highlight,
    recap_sections=_recap_sections,
)
