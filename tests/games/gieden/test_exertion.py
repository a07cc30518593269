"""The exertion clock."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rolls.models import Roll
from tests.support.gieden import GiedenTable, condition


@pytest.fixture
def table(db):
    return GiedenTable()


def check(table, faces, **data):
    table.ana.do(table.terrence.url("gieden-check"), faces=faces, **data)
    return table.newest("exhaustion")


def clock(persona):
    now = condition(persona)
    return now["exertion"], now["checks"], now["penalty"]


@pytest.mark.parametrize(("best", "successes"), [(7, 0), (8, 1)])
def test_at_penalty_two_an_attack_a_dodge_and_a_check_all_need_eight(table, best, successes):
    table.start(table.terrence)
    clarence, faces = table.opponent(attacks="Fist 1"), f"{best} 1 1"
    table.end_rounds(5)
    for _ in range(2):
        table.end_rounds()
        check(table, "1 1 1")
    punch = table.attack(table.ana, table.terrence, clarence, faces)
    blow = table.attack(table.guide, clarence, table.terrence, "6", test="attack|Fist")
    table.ana.do(table.terrence.url("gieden-dodge", blow.number), faces=faces)
    table.end_rounds()
    for roll in (punch, table.newest("dodge"), check(table, faces)):
        assert (roll.data["needed"], roll.data["successes"]) == (8, successes)
    assert table.ana.read(table.url("table")).count("Needs 8 : difficulty 6 + penalty 2") == 3


@pytest.mark.parametrize("rolled_before_undo", [False, True])
def test_undoing_round_six_leaves_exactly_one_check_and_skips_nobody(table, rolled_before_undo):
    table.start(table.terrence, table.mage)
    first, second = table.opponent("First", physicality=3), table.opponent("Second", physicality=3)
    table.end_rounds(6)
    if rolled_before_undo:
        check(table, "1 1 1")
    table.undo_round()
    assert clock(table.terrence) == clock(first) == (5, 0, 0)
    table.end_rounds()
    table.guide.do(first.url("fighter-leave"))
    check(table, "9 1 1")
    assert "no exhaustion check due" in table.ana.refused(table.terrence.url("gieden-check"))
    assert sorted(entry.data["who"] for entry in table.standing("exhaustion")) == [
        "First",
        "Second",
        "Terrence",
    ]
    assert clock(table.terrence) == clock(table.mage) == (6, 0, 0)
    assert condition(second)["exertion"] == 6


def test_a_due_check_comes_first_and_the_game_master_can_roll_it(table):
    table.start(table.terrence)
    table.end_rounds(6)
    assert "due from Terrence" in table.guide.refused(table.url("fight-end-round"), shown_round=7)
    assert "Roll that first" in table.ana.refused(table.terrence.url("gieden-roll"), test="stat|Strength")
    table.guide.do(table.url("gieden-check-all"))
    assert table.newest("exhaustion").data["rolled_by"] == "Marta"
    table.end_rounds()
    assert clock(table.terrence)[:2] == (7, 1)


def test_each_counts_from_joining_and_not_while_paused(table):
    table.start(table.terrence)
    table.end_rounds(2)
    table.ben.do(table.url("fight-join"), persona_ids=[table.mage.pk])
    table.ana.do(table.terrence.url("fighter-pause"))
    table.end_rounds(3)
    table.ana.do(table.terrence.url("fighter-pause"), resume=1)
    table.end_rounds()
    assert (clock(table.terrence), clock(table.mage)) == ((3, 0, 0), (4, 0, 0))


def test_physicality_zero_tires_at_once_and_a_tireless_creature_never(table):
    weak = table.playing(table.ana, "Weak", {"Strength": 1})
    table.start(weak)
    golem = table.opponent(nuameii=1, initiative=30)
    table.end_rounds(2)
    assert (clock(weak), clock(golem)) == ((2, 0, 2), (0, 0, 0))


def test_the_penalty_outlasts_the_fight_and_comes_off_initiative_until_rest(table):
    table.start(table.terrence, table.mage)
    table.end_rounds(6)
    check(table, "1 1 1")
    table.guide.do(table.url("fight-end"), shown_round=7)
    table.start(table.terrence)
    initiative = table.newest("initiative").data
    assert initiative["total"] == 2 + initiative["dice"][0] - 1
    table.guide.do(table.url("gieden-rest"), persona_ids=[table.terrence.pk])
    assert (clock(table.terrence), clock(table.mage)) == ((0, 0, 0), (6, 0, 0))


def test_a_corrected_check_moves_the_penalty_and_a_void_one_is_due_again(table):
    table.start(table.terrence)
    table.end_rounds(6)
    failed = check(table, "5 1 1")
    table.guide.do(table.url("correct", failed.number), difficulty=5)
    assert clock(table.terrence) == (6, 0, 0)
    table.guide.do(table.url("void", failed.number))
    assert clock(table.terrence) == (6, 1, 0)


@pytest.mark.parametrize("secrecy", ["private", "blind"])
def test_a_secret_check_shows_nothing_to_another_player(table, secrecy):
    table.start(table.terrence, table.mage)
    table.end_rounds(6)
    check(table, "1 1 1", secrecy=secrecy)
    assert "Penalty 1" in table.ana.read(table.url("table"))
    seen = table.ben.read(table.url("table")) + table.ben.read(table.terrence.url("sheet"))
    assert not any(word in seen for word in ("Penalty", "Exhaustion check", "rises to"))


def test_a_hidden_npc_tires_unseen(table):
    table.start(table.mage)
    lurker, revision = table.opponent("Lurker", hidden=True, physicality=0), 1
    table.end_rounds(2)
    table.guide.do(lurker.url("fighter-pause"))
    assert "Penalty 2" in table.guide.read(table.url("table"))
    table.guide.do(table.url("gieden-rest"), persona_ids=[lurker.pk, table.mage.pk])
    table.undo_round()
    for seen in (table.ben.read(table.url("table")), table.ben.read(table.url("catch-up"), after=revision)):
        assert "Round 1 ends" in seen
        assert not any(word in seen for word in ("Lurker", "enalty", "Exhaustion check"))


def test_ending_a_round_takes_the_same_queries_for_twenty_as_for_three(table):
    table.start(table.mage)
    counts = []
    for more in (2, 17):
        table.opponent(count=more, physicality=1)
        table.end_rounds()
        rolls = Roll.objects.count()
        with CaptureQueriesContext(connection) as queries:
            table.end_rounds()
        counts.append(len(queries))
    assert Roll.objects.count() - rolls == 19
    assert counts[0] == counts[1] <= 20


def test_one_undo_takes_back_a_new_day_for_hidden_npcs_too(table):
    mira = table.mage
    table.start(mira)
    lurker = table.opponent("Lurker", hidden=True, physicality=0)
    table.end_rounds(2)
    table.ben.do(mira.url("gieden-cast"), discipline="Fury", rank=2)
    cost = table.url("gieden-cost", table.newest("cast").number)
    table.guide.do(table.url("gieden-rest"), persona_ids=[mira.pk, lurker.pk], new_day=1)
    assert "A new day dawns for Lurker" in table.guide.read(table.url("table"))
    table.guide.do(cost, cost=4)
    assert condition(mira).circles == 4
    table.guide.do(table.url("undo"), number=table.newest("cost").number)

    table.guide.do(table.url("undo"), number=table.newest("new_day").root.number)
    assert (clock(mira), condition(mira).circles, clock(lurker)) == ((2, 0, 0), 1, (2, 0, 2))
    assert "Lurker" not in table.ben.read(table.url("table"))
    table.guide.do(cost, cost=1)
