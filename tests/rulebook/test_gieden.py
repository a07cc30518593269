from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulebook import gieden


def test_the_documented_examples():
    assert gieden.successes([8, 3, 7], difficulty=6, penalty=2) == 1
    assert gieden.check_due(physicality=3, rounds=6)
    eighth = Fraction(1, 8)
    assert gieden.odds(pool=3, difficulty=6, penalty=0) == {
        0: eighth,
        1: 3 * eighth,
        2: 3 * eighth,
        3: eighth,
    }


def test_terrence():
    assert [gieden.check_due(3, rounds) for rounds in range(1, 9)] == [False] * 5 + [True] * 3
    penalty, needed = 0, []
    for dice in ([5, 4, 1], [6, 6, 2], [8, 1, 1]):
        penalty = gieden.penalty_after(dice, penalty)
        needed.append(gieden.needed(6, penalty))
    assert needed == [7, 8, 8]


@pytest.mark.parametrize(("physicality", "first"), [(0, 1), (1, 2), (2, 4), (3, 6), (4, 8), (5, 10)])
def test_the_first_check(physicality, first):
    assert min(rounds for rounds in range(20) if gieden.check_due(physicality, rounds)) == first


def test_no_dice_always_tire():
    assert gieden.penalty_after([], 2) == 3


def test_above_ten_nothing_succeeds():
    assert gieden.successes([10, 10], 6, 4) == 2
    assert gieden.successes([10, 10], 6, 5) == gieden.chance(9, 6, 5) == 0


@pytest.mark.parametrize(("pool", "difficulty", "penalty"), list(product((1, 2, 3), (1, 6, 10), (0, 2))))
def test_odds_match_enumeration(pool, difficulty, penalty):
    counts = Counter(
        gieden.successes(dice, difficulty, penalty) for dice in product(range(1, 11), repeat=pool)
    )
    assert gieden.odds(pool, difficulty, penalty) == {
        n: Fraction(counts[n], 10**pool) for n in range(pool + 1)
    }


@given(st.integers(1, 20), st.integers(2, 10), st.integers(0, 6))
def test_odds_match_icepool(pool, difficulty, penalty):
    theirs = pool @ icepool.d10.map(lambda face: int(face - penalty >= difficulty))
    assert gieden.odds(pool, difficulty, penalty) == {n: theirs.probability(n) for n in range(pool + 1)}
    assert gieden.chance(pool, difficulty, penalty) == 1 - theirs.probability(0)


@pytest.mark.parametrize(
    ("successes", "rate", "dodged", "boxes"),
    [(2, "1/3", 0, 0), (3, "1/3", 0, 1), (5, "1/2", 0, 2), (4, 1, 1, 3), (3, 2, 1, 4), (1, 2, 5, 0)],
)
def test_damage_rounds_down_after_the_dodge(successes, rate, dodged, boxes):
    assert gieden.damage(successes, rate, dodged) == boxes


def test_initiative_loses_the_penalty():
    assert gieden.initiative(5, 10, penalty=2) == 13


def test_magic():
    assert gieden.circles(3) == 6
    assert [gieden.cast_cost(name, 1) for name in ("Fury", "Healing")] == [2, 1]
    assert [gieden.risks_taint(2, left) for left in (1, 0, -1)] == [False, False, True]
    assert gieden.risks_taint(0, 0)
    assert [gieden.earns_side_effect(dots) for dots in ([1, 1, 1], [5], [4, 4, 0])] == [True, True, False]


def test_every_level_of_every_stat_is_explained():
    assert {stat: len(set(levels)) for stat, levels in gieden.LEVELS.items()} == dict.fromkeys(
        gieden.GROUP_OF, 6
    )


@pytest.mark.parametrize(
    ("function", "arguments"),
    [
        (gieden.successes, ([],)),
        (gieden.successes, ([0],)),
        (gieden.successes, ([11],)),
        (gieden.successes, ([5], 6, -1)),
        (gieden.odds, (0,)),
        (gieden.check_due, (-1, 3)),
        (gieden.check_due, (3, -1)),
        (gieden.damage, (3, 3)),
        (gieden.initiative, (3, 0)),
        (gieden.cast_cost, ("Fury", 0)),
        (gieden.cast_cost, ("Cookery", 1)),
    ],
)
def test_impossible_input(function, arguments):
    with pytest.raises(ValueError, match=r"\.$"):
        function(*arguments)
