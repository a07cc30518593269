from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulebook import geoza
from rulebook.geoza import Degree

hands = st.lists(st.integers(0, 9), min_size=1, max_size=12)


@pytest.mark.parametrize(
    ("dice", "skill", "difficulty", "kept", "margin", "shift", "degree"),
    [
        ([1, 1, 5, 0], 6, 4, 5, 7, -1, "Superior Success"),
        ([0, 6], 3, 10, 6, -1, 1, "Marginal Success"),
        ([0, 1, 6], 3, 10, 6, -1, 0, "Marginal Failure"),
        ([1, 1, 1, 7], 3, 10, 7, 0, -1, "Marginal Failure"),
        ([0], 3, 7, None, -4, 1, "Complete Failure"),
        ([1, 2], 0, 15, 2, -13, -1, "Catastrophic Failure"),
        ([2, 3, 5], 3, 9, 5, -1, 0, "Marginal Failure"),
        ([0, 0, 0, 9], 10, 4, 9, 15, 3, "Mythic Success"),
    ],
)
def test_worked_examples(dice, skill, difficulty, kept, margin, shift, degree):
    outcome = geoza.resolve(dice, skill=skill, difficulty=difficulty, myth=0)
    assert (outcome.kept, outcome.margin, outcome.shift, str(outcome.degree)) == (kept, margin, shift, degree)


@pytest.mark.parametrize(
    ("name", "lowest", "highest"),
    [
        ("Mythic Success", 11, None),
        ("Extraordinary Success", 7, 10),
        ("Superior Success", 4, 6),
        ("Complete Success", 2, 3),
        ("Marginal Success", 0, 1),
        ("Marginal Failure", -1, -1),
        ("Complete Failure", -3, -2),
        ("Serious Failure", -6, -4),
        ("Miserable Failure", -10, -7),
        ("Catastrophic Failure", None, -11),
    ],
)
def test_degree_chart(name, lowest, highest):
    margins = range(-40 if lowest is None else lowest, (40 if highest is None else highest) + 1)
    (degree,) = {Degree.of_margin(margin) for margin in margins}
    assert (f"{degree}", degree.margins) == (name, (lowest, highest))


@pytest.mark.parametrize(
    ("dice", "skill", "difficulty", "myth", "degree"),
    [
        ([2, 3, 5], 3, 9, 1, "Marginal Success"),
        ([2, 3, 5], 3, 9, 2, "Complete Success"),
        ([1, 2], 0, 15, 1, "Miserable Failure"),
        ([9], 10, 4, 3, "Mythic Success"),
    ],
)
def test_each_myth_point_raises_one_level(dice, skill, difficulty, myth, degree):
    assert str(geoza.resolve(dice, skill, difficulty, myth).degree) == degree


def test_myth_offers_stop_at_mythic_success():
    assert geoza.myth_offers(Degree.SUPERIOR_SUCCESS) == {
        1: Degree.EXTRAORDINARY_SUCCESS,
        2: Degree.MYTHIC_SUCCESS,
    }
    assert geoza.myth_offers(Degree.MYTHIC_SUCCESS) == {}


def test_only_points_above_the_pool_lapse():
    assert [geoza.lapsing(held, pool=4) for held in (1, 4, 5)] == [0, 0, 1]


def test_the_house_rule_says_what_no_die_adds():
    assert geoza.resolve([0, 1], 3, 4).total == 3
    assert geoza.resolve([0, 1], 3, 4, no_die=1).total == 4


def test_each_die_knows_its_part():
    parts = [die.part for die in geoza.resolve([1, 1, 5, 0, 5], 6, 4).dice]
    assert parts == ["cancelled", "lowers", "kept", "cancelled", "unused"]
    assert [die.part for die in geoza.resolve([0, 0, 1], 6, 4).dice] == ["cancelled", "raises", "cancelled"]


@pytest.mark.parametrize(
    ("dice", "skill", "myth"),
    [([], 1, 0), ([10], 1, 0), ([-1], 1, 0), (["5"], 1, 0), ([2.5], 1, 0), ([5], -1, 0), ([5], 1, -1)],
)
def test_impossible_tests_are_refused(dice, skill, myth):
    with pytest.raises(ValueError, match=r"die|negative"):
        geoza.resolve(dice, skill, 7, myth)


@pytest.mark.parametrize("pool", [0, -2])
def test_an_empty_pool_has_no_odds(pool):
    with pytest.raises(ValueError, match="at least one die"):
        geoza.odds(pool, 3, 9)


@given(hands, st.integers(0, 11), st.integers(-5, 30), st.randoms())
def test_the_order_of_the_dice_does_not_matter(dice, skill, difficulty, random):
    shuffled = random.sample(dice, len(dice))
    assert geoza.resolve(shuffled, skill, difficulty).degree == geoza.resolve(dice, skill, difficulty).degree


@given(hands, st.integers(0, 11), st.integers(-5, 30))
def test_more_skill_never_hurts(dice, skill, difficulty):
    assert geoza.resolve(dice, skill + 1, difficulty).degree >= geoza.resolve(dice, skill, difficulty).degree


@pytest.mark.parametrize("pool", [1, 2, 3, 4])
@pytest.mark.parametrize(("skill", "difficulty", "no_die"), [(3, 9, 0), (0, 15, 0), (10, 4, 0), (2, 3, 1)])
def test_odds_match_enumeration(pool, skill, difficulty, no_die):
    counted = Counter(
        geoza.resolve(hand, skill, difficulty, no_die=no_die).degree
        for hand in product(range(10), repeat=pool)
    )
    expected = {degree: Fraction(counted[degree], 10**pool) for degree in Degree}
    assert geoza.odds(pool, skill, difficulty, no_die=no_die) == expected


@pytest.mark.parametrize(("pool", "skill", "difficulty"), [(5, 3, 9), (8, 0, 18), (12, 6, 10)])
def test_odds_match_icepool(pool, skill, difficulty):
    # The rules again, with no use of the rulebook. A state is (highest die, 0s less 1s).
    def add_die(state, face):
        return max(state[0], face if face > 1 else 0), state[1] + (face == 0) - (face == 1)

    def level(state):
        margin = state[0] + skill - difficulty
        unshifted = sum(margin >= floor for floor in (-10, -6, -3, -1, 0, 2, 4, 7, 11))
        return min(9, max(0, unshifted + max(state[1], -1)))

    states = icepool.Die([(0, 0)])
    for _ in range(pool):
        states = icepool.map(add_die, states, icepool.d10 - 1, star=False)
    levels = states.map(level, star=False)
    assert geoza.odds(pool, skill, difficulty) == {
        degree: levels.probability(degree.value) for degree in Degree
    }


def test_chance_is_marginal_success_or_better():
    # One die, needing 6: the faces 6 to 9. A 0 leaves margin -6, and one level up is still a failure.
    assert geoza.chance(1, skill=3, difficulty=9) == Fraction(4, 10)


def test_an_average_human_keeps_no_die_in_four_rolls_of_a_hundred():
    assert sum(geoza.resolve(hand, 0, 0).kept is None for hand in product(range(10), repeat=2)) == 4
