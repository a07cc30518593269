from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connections

from campaigns.acts import fresh_key
from games.geoza.play import myth_points, skill_tests
from games.geoza.play.dice_pools import Choice
from tests.support.geoza import ROLL_A, GeozaTable
from tests.support.people import fresh, text_of
from toolkit.refusals import Refusal


def myth(persona):
    return fresh(persona).points["myth"]


@pytest.fixture
def roll_a(table):
    assert table.ilse.points == {"myth": 3, "xp": 0}
    table.open_session()
    return table.roll(table.ana, table.ilse, **ROLL_A)


def test_a_spend_changes_the_card_and_the_balance_for_everyone(table, roll_a):
    update = text_of(table.ana.do(table.spend_path(roll_a), points=1, already_spent=0))
    for seen in (update, table.ben.read(table.url("table")), table.guide.read(table.url("table"))):
        assert "Marginal Success Die 5" in seen
        assert "Myth 2 /3" in seen
    table.ana.do(table.spend_path(roll_a), points=2, already_spent=1)
    assert "Superior Success Die 5" in table.ben.read(table.url("table"))
    assert myth(table.ilse) == 0


def test_only_the_owner_is_offered_what_each_point_buys(table, roll_a):
    offers = "Spend 1 Myth Marginal Success Spend 2 Myth Complete Success Spend 3 Myth Superior Success"
    assert offers in table.ana.read(table.url("table"))
    for other in (table.ben, table.guide):
        assert "Spend" not in other.read(table.url("table"))
        assert "Ilse" in other.refused(table.spend_path(roll_a), points=1, already_spent=0)


@pytest.mark.parametrize(
    ("spend", "reason"),
    [
        ({"points": 4}, "Ilse has 3 Myth Points left."),
        ({"points": 0}, "Enter a whole number from 1"),
        ({"points": -1}, "Enter a whole number from 1"),
        ({"points": 6}, "Nothing is higher than Mythic Success"),
        ({"points": 1, "already_spent": 1}, "has just changed"),
    ],
)
def test_bad_spends_cost_nothing(table, roll_a, spend, reason):
    assert reason in table.ana.refused(table.spend_path(roll_a), **{"already_spent": 0} | spend)
    assert myth(table.ilse) == 3


def test_a_mythic_success_takes_no_spend(table, roll_a):
    mythic = table.roll(table.ana, table.ilse, test="skill|dodge", difficulty=1, faces="9 9 9")
    assert "Nothing is higher" in table.ana.refused(table.spend_path(mythic), points=1, already_spent=0)
    assert myth(table.ilse) == 3


def test_with_no_points_there_is_no_spend(table, roll_a):
    table.ana.do(table.spend_path(roll_a), points=3, already_spent=0)
    assert (
        table.ana.refused(table.spend_path(roll_a), points=1, already_spent=3)
        == "Ilse has no Myth Points left."
    )


def test_myth_is_spent_only_in_the_rolls_own_open_session(table, roll_a):
    table.end_session()
    outside = table.roll(table.ana, table.ilse, **ROLL_A)
    for _ in ("between sessions", "in the next"):
        for roll in (roll_a, outside):
            assert "session that is open" in table.ana.refused(
                table.spend_path(roll), points=1, already_spent=0
            )
        table.guide.post(table.url("open-session"))


def test_awards_above_the_pool_lapse_with_the_session(table):
    lucky = table.playing(table.ana, "Lucky", aspects="Child of Legend 1")
    table.open_session()
    table.award(lucky, "xp", 5)
    assert "pool of 4 is full" in table.ana.refused(lucky.url("geoza-buy-myth"))
    table.ben.do(table.spend_path(table.roll(table.ben, table.bran, **ROLL_A)), points=2, already_spent=0)

    table.award(lucky, "myth", 2)
    assert myth(lucky) == 6
    table.ana.do(table.spend_path(table.roll(table.ana, lucky, **ROLL_A)), points=1, already_spent=0)
    assert myth(lucky) == 5
    warning = table.guide.read(table.url("end-session"))
    assert ("Lucky loses 1 Myth Point" in warning, "Bran loses" in warning) == (True, False)
    table.end_session()

    assert (fresh(lucky).points, myth(table.bran)) == ({"myth": 4, "xp": 5}, 1)
    assert "Lucky lost 1 Myth Point held above the pool" in table.ben.read(table.url("session-log", 1))


def test_one_xp_buys_one_point(table, roll_a):
    table.ana.do(table.spend_path(roll_a), points=2, already_spent=0)
    assert "has none" in table.ana.refused(table.ilse.url("geoza-buy-myth"))
    table.award(table.ilse, "xp", 1)
    table.ana.do(table.ilse.url("geoza-buy-myth"))
    assert fresh(table.ilse).points == {"myth": 2, "xp": 0}


def test_an_award_goes_to_many_with_its_reason(table):
    both = [table.ilse.pk, table.bran.pk, table.bran.pk]
    table.guide.do(table.url("award"), persona_ids=both, kind="xp", amount=2, reason="for the ford")
    assert table.newest("award").text == "Ilse and Bran each gain 2 XP: for the ford"
    assert [fresh(persona).points["xp"] for persona in (table.ilse, table.bran)] == [2, 2]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"amount": "lots"}, "Amount: Enter a whole number"),
        ({"amount": 0}, "Amount: Enter a whole number"),
        ({"kind": "gold"}, "Choose what to award"),
        ({"persona_ids": []}, "Choose at least one"),
        ({"persona_ids": ["x"]}, "Choose one from the page"),
        ({"take": "on"}, "Give a reason"),
        ({"take": "on", "reason": "slip", "amount": 4}, "Ilse has only 3 Myth Points"),
    ],
)
def test_bad_awards_are_refused(table, change, reason):
    good = {"persona_ids": [table.ilse.pk], "kind": "myth", "amount": 1}
    assert reason in table.guide.refused(table.url("award"), **good | change)


def test_the_guide_mends_a_balance_with_a_reason(table):
    table.guide.do(
        table.url("award"), persona_ids=[table.ilse.pk], kind="myth", amount=2, take="on", reason="slip"
    )
    assert (myth(table.ilse), table.newest("award").text) == (1, "Ilse loses 2 Myth Points: slip")


def test_a_stale_dialog_cannot_end_the_next_session(table):
    table.open_session()
    first = table.campaign.open_session_id
    assert "already open" in table.guide.refused(table.url("open-session"))
    table.end_session()
    table.open_session()
    assert "already ended" in table.guide.refused(table.url("end-session"), session=first)


def race(*attempts):
    """How many of these acts, started together, went through."""
    start = Barrier(len(attempts))

    def attempt(act):
        start.wait()
        try:
            return not act().repeated
        except Refusal:
            return False
        finally:
            connections.close_all()

    with ThreadPoolExecutor(len(attempts)) as threads:
        return sum(threads.map(attempt, attempts))


def test_devices_racing_for_the_last_point_spend_it_once(transactional_db):
    table = GeozaTable()
    table.open_session()
    rolls = [table.roll(table.ana, table.ilse, **ROLL_A) for _ in range(9)]
    table.ana.do(table.spend_path(rolls.pop()), points=2, already_spent=0)
    spends = [
        lambda roll=roll: myth_points.spend_myth(table.ana.seat, fresh_key(), roll.number, 1, 0)
        for roll in rolls
    ]

    assert race(*spends) == 1

    total = Counter()
    for line in table.ilse.ledger.all():
        total.update(line.changes)
    assert total["myth"] == myth(table.ilse) == 0
    numbers = list(table.campaign.entries.order_by("number").values_list("number", flat=True))
    assert numbers == list(range(1, table.campaign.revision + 1))


def test_one_key_sent_many_times_at_once_acts_once(transactional_db):
    table = GeozaTable()
    ilse = table.ilse
    assert race(*[lambda: skill_tests.roll(table.ana.seat, "same", ilse.pk, Choice("Aura"))] * 8) == 1
    assert ilse.rolls.count() == 1


def test_ending_a_session_can_award_xp_within_that_session(table, roll_a):
    path, session, absent = table.url("end-session"), roll_a.session_id, table.bran
    assert "Choose who" in table.guide.refused(path, session=session, xp=3)
    table.guide.do(path, session=session, xp=3, persona_ids=[table.ilse.pk])
    assert "already ended" in table.guide.refused(path, session=session, xp=3, persona_ids=[table.ilse.pk])
    assert (fresh(table.ilse).points["xp"], fresh(absent).points["xp"]) == (3, 0)
    assert (table.newest("award").session_id, table.campaign.open_session_id) == (session, None)


def test_ending_a_session_tells_of_a_fight_under_way(table, roll_a):
    assert "under way" not in table.guide.read(table.url("end-session"))
    table.guide.do(table.url("fight-start"), persona_ids=[table.ilse.pk], kind="chase")
    assert "The chase is still under way" in table.guide.read(table.url("end-session"))
