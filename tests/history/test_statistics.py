from collections import Counter
from itertools import product

import pytest

from campaigns.games import GAMES
from history import point_charts
from history.luck import luck_from
from rulebook import geoza
from tests.support.geoza import ROLL_A


def test_results_stand_beside_the_exact_odds_before_any_myth(table):
    table.open_session()
    for _ in range(4):
        roll = table.roll(table.ana, table.ilse, **ROLL_A)
    table.ana.do(table.spend_path(roll), points=1, already_spent=0)
    table.roll(table.ben, table.bran, **ROLL_A)
    hands = Counter(geoza.resolve(faces, 3, 9).degree for faces in product(range(10), repeat=3))
    page = table.ben.read(table.url("dice"), persona=table.ilse.pk)
    assert f"Marginal Failure 4 {4 * hands[geoza.Degree.MARGINAL_FAILURE] / 1000:.1f}" in page
    expected = 4 * sum(count for degree, count in hands.items() if degree.succeeds) / 1000
    assert f"Too early to say 0 of 4 succeeded, and the odds expected {expected:.1f}" in page
    assert "0 of 5 succeeded" in table.ben.read(table.url("dice"), session=1)
    assert "No rolls to judge" in table.ben.read(table.url("dice"), session=0)


def test_a_correction_changes_both_the_result_and_its_odds(table):
    roll = table.roll(table.ana, table.ilse, **ROLL_A)
    table.guide.do(table.url("correct", roll.number), difficulty=-5)
    assert "1 of 1 succeeded, and the odds expected 1.0" in table.ana.read(table.url("dice"))


@pytest.mark.parametrize(
    ("successes", "label"),
    [(39, "Cursed"), (44, "Unlucky"), (50, "About average"), (56, "Lucky"), (61, "Blessed")],
)
def test_luck_is_judged_by_how_far_fair_dice_stray(successes, label):
    # One die that needs 6 is a coin: 100 of them give 50, with a standard deviation of 5.
    luck = luck_from(GAMES["gieden"], Counter({0: 100 - successes, 1: successes}), Counter({(1, 6): 100}))
    assert (luck.label, luck.expected_successes) == (label, 50)


def test_rolls_that_could_not_go_otherwise_are_no_luck():
    assert luck_from(GAMES["gieden"], Counter({0: 50}), Counter({(3, 11): 50})).share_below is None


def test_points_are_followed_over_the_campaign(table, monkeypatch):
    ilse = table.ilse
    table.open_session()
    table.ana.do(table.spend_path(table.roll(table.ana, ilse, **ROLL_A)), points=2, already_spent=0)
    table.award(ilse, "xp", 5)
    table.end_session()
    table.ana.do(ilse.url("geoza-buy-myth"))
    myth, xp = point_charts.point_charts_of(ilse, table.ben.seat)
    assert (myth.held, myth.sessions, xp.held) == ([3, 1, 2], [None, 1, None], [0, 5, 4])
    assert "Session 1 1 Between sessions 2" in table.ben.read(table.url("dice"), persona=ilse.pk)

    monkeypatch.setattr(point_charts, "MOST_STEPS", 4)
    for _ in range(20):
        table.award(ilse, "xp", 1)
    _, xp = point_charts.point_charts_of(ilse, table.ben.seat)
    assert (len(xp.held) <= 4 + point_charts.NEWEST_LINES, xp.held[-1]) == (True, 24)


@pytest.mark.parametrize(
    ("most", "levels"), [(0, [0, 1]), (3, [0, 1, 2, 3]), (7, [0, 2, 4, 6, 8]), (150, [0, 50, 100, 150])]
)
def test_a_chart_is_labelled_with_round_amounts_that_reach_its_peak(most, levels):
    assert list(point_charts.PointChart("XP", [0, most], [1, 1]).levels) == levels


def test_the_explorer_gives_exact_odds_and_refuses_nonsense(table):
    chance = f"{float(geoza.chance(4, 2, 13)):.1%}"
    assert f"{chance} to succeed" in table.ana.read(table.url("odds"), pool=4, skill=2, difficulty=13)
    refusal = table.ana.client.get(table.url("odds"), {"pool": 0}, headers={"HX-Request": "true"})
    assert (refusal.status_code, refusal.text) == (422, "Dice: Enter a whole number from 1 to 30.")


def test_gieden_counts_successes_and_the_penalty(gieden_table):
    table = gieden_table
    table.roll(table.ana, table.terrence, test="skill|dodge", faces="6 7 2")
    table.start(table.terrence)
    page = table.ben.read(table.url("dice"), persona=table.terrence.pk)
    assert "1 of 1 succeeded, and the odds expected 0.9" in page
    assert "2 successes 1 0.4" in page
    assert "XP over the campaign" in page
    assert "51.0% to succeed" in table.ana.read(table.url("odds"), pool=2, penalty=2, difficulty=6)
