"""Stats, skills, blows and magic."""

import re

import pytest

from tests.support.gieden import GiedenTable, condition
from tests.support.people import fresh


@pytest.fixture
def table(db):
    return GiedenTable()


def cast(table, rank, discipline="Fury", **data):
    table.ben.do(table.mage.url("gieden-cast"), discipline=discipline, rank=rank, **data)
    return table.newest("cast")


def test_a_skill_adds_to_any_stat_and_a_physical_zero_is_a_ten(table):
    roll = table.roll(table.ana, table.terrence, test="skill|dodge", stat="Physicality", faces="0 10 6 5")
    assert (roll.data["dice"], roll.data["successes"]) == ([10, 10, 6, 5], 3)
    assert "3 successes Physicality 3 + Dodge 1 · Needs 6" in table.ben.read(table.url("table"))


@pytest.mark.parametrize(
    "data",
    [
        {"test": "stat|Wisdom"},
        {"test": "stat|Luck"},
        {"test": "attack|Claws"},
        {"test": "skill|dodge", "stat": "Luck"},
        {"test": "stat|Strength", "difficulty": 11},
        {"test": "stat|Strength", "faces": "5"},
        {"test": "stat|Strength", "faces": "5 11"},
    ],
)
def test_bad_rolls_are_refused(table, data):
    assert table.ana.refused(table.terrence.url("gieden-roll"), **data)


def test_a_dodge_cancels_successes_and_the_rest_fill_boxes(table):
    attack = table.attack(table.ana, table.terrence, table.mage, "6 7 8", rate="2")
    assert "Terrence hits Mira for 6 boxes" in table.ben.read(table.url("table"))
    path = table.mage.url("gieden-dodge", attack.number)
    assert "another player's" in table.ana.refused(path)
    table.ben.do(path, faces="9")
    assert condition(table.mage).health == 6
    assert "no longer waiting" in table.ben.refused(path)
    assert "no longer waiting" in table.ben.refused(table.mage.url("gieden-take-hit", attack.number))


def test_mistakes_with_a_blow_give_the_boxes_back(table):
    attack = table.attack(table.ana, table.terrence, table.mage, "6 7 8")
    table.ben.do(table.mage.url("gieden-dodge", attack.number), faces="5")
    dodge, health = table.newest("dodge"), [condition(table.mage).health]
    assert "has been answered" in table.guide.refused(table.url("correct", attack.number), difficulty=8)
    for path, data in (
        (table.url("correct", dodge.number), {"difficulty": 5}),
        (table.url("void", dodge.number), {}),
        (table.mage.url("gieden-take-hit", attack.number), {}),
        (table.url("void", attack.number), {}),
    ):
        table.guide.do(path, **data)
        health.append(condition(table.mage).health)
    assert health == [7, 8, 10, 7, 10]
    assert "hits Mira" not in table.ben.read(table.url("table"))


def test_a_hidden_attacker_is_dodged_without_being_named(table):
    table.start(table.terrence)
    lurker = table.opponent("Lurker", hidden=True, attacks="Sting 2, hit 4, dodge 9, damage 2")
    attack = table.attack(table.guide, lurker, table.terrence, "4 4", test="attack|Sting")
    before = table.ana.read(table.url("table"))
    table.ana.do(table.terrence.url("gieden-dodge", attack.number), faces="9 8 8")
    after = table.ana.read(table.url("table")) + table.ana.read(table.terrence.url("history"))
    assert "Something attacks Terrence" in before
    assert "Terrence takes 2 boxes" in after
    assert not any(secret in before + after for secret in ("Lurker", "Sting"))
    table.ana.refused(table.terrence.url("gieden-attack"), test="stat|Strength", target=lurker.pk)
    assert "Lurker" not in table.ana.read(table.terrence.url("gieden-attack"), test="stat|Strength")


def test_a_cast_rolls_the_whole_discipline_and_marks_its_rank(table):
    assert len(cast(table, 1).data["dice"]) == 3
    assert condition(table.mage).circles == 2
    cast(table, 1, "Healing")
    assert condition(table.mage).circles == 1
    path = table.mage.url("gieden-cast")
    assert "up to rank 1" in table.ben.refused(path, discipline="Healing", rank=2)
    assert "no dots" in table.ben.refused(path, discipline="Pure", rank=1)
    assert "never cast" in table.ana.refused(table.terrence.url("gieden-cast"), discipline="Pure", rank=1)


def test_zero_is_safe_and_below_it_leads_to_a_taint(table):
    mage = table.mage
    cast(table, 3)
    assert (condition(mage).circles, condition(mage)["risks"]) == (0, 0)
    assert "risk a Taint" in table.ben.refused(mage.url("gieden-cast"), discipline="Healing", rank=1)
    cast(table, 1, "Healing", warned=1)
    assert "Nothing is waiting" in table.guide.refused(mage.url("gieden-verdict"), verdict="unharmed")

    table.ben.do(mage.url("gieden-condition"), determination=1, to=2)
    table.ben.do(mage.url("gieden-risk"), faces="1 5")
    assert "no Determination roll due" in table.ben.refused(mage.url("gieden-risk"))
    assert "Only the Game Master" in table.ben.refused(mage.url("gieden-verdict"), verdict="unharmed")
    assert "Say what" in table.guide.refused(mage.url("gieden-verdict"), verdict="tainted")
    table.guide.do(mage.url("gieden-verdict"), verdict="tainted", taint="Glass eyes")
    assert fresh(mage).build.taints == ("Glass eyes",)

    table.guide.do(table.url("gieden-rest"), persona_ids=[mage.pk])
    assert condition(mage).circles == -1
    table.guide.do(table.url("gieden-rest"), persona_ids=[mage.pk], new_day=1)
    assert condition(mage).circles == 4


def test_with_no_resistance_every_cast_is_a_risk(table):
    frail = table.playing(table.ana, "Frail", {"Magical Talent": 1, "Pure": 1})
    assert "risk a Taint" in table.ana.refused(frail.url("gieden-cast"), discipline="Pure", rank=1)


def test_the_game_master_alters_one_cast(table):
    path, seen = table.url("gieden-cost", cast(table, 3).number), []
    assert "Only the Game Master" in table.ben.refused(path, cost=0)
    for cost in (5, 1):
        table.guide.do(path, cost=cost)
        seen.append((condition(table.mage).circles, condition(table.mage)["risks"]))
    assert seen == [(-1, 1), (3, 0)]


def test_voiding_a_cast_after_a_new_day_gives_no_extra_circles(table):
    old = cast(table, 2)
    table.guide.do(table.url("gieden-rest"), persona_ids=[table.mage.pk], new_day=1)
    table.guide.do(table.url("void", old.number))
    assert condition(table.mage).circles == 4
    cast(table, 1)
    assert condition(table.mage).circles == 2


def test_casting_again_pays_again_and_still_warns(table):
    path = table.url("roll-again", cast(table, 1).number)
    table.ben.do(path)
    assert condition(table.mage).circles == 0
    assert "risk a Taint" in table.ben.refused(path)


def test_health_is_set_within_its_boxes(table):
    path = table.terrence.url("gieden-condition")
    assert "0 to 10" in table.ana.refused(path, to=11)
    table.ana.do(path, to=4)
    assert condition(table.terrence).health == 4


def test_a_verdict_goes_on_the_roll_that_was_chosen(table):
    path, rolls = table.mage.url("gieden-verdict"), []
    cast(table, 3)
    for faces in ("1 1 1 1 1 1 1", "6 6 1 1 1 1 1"):
        cast(table, 1, warned=1)
        table.ben.do(table.mage.url("gieden-risk"), faces=faces)
        rolls.append(table.newest("determination"))
    assert "gave no success on 7 dice" in table.guide.read(path, roll=rolls[0].number)
    table.guide.do(path, roll=rolls[0].number, verdict="tainted", taint="Glass eyes")
    assert table.newest("verdict").amends == rolls[0]
    assert "Nothing is waiting" in table.guide.refused(path, roll=rolls[0].number, verdict="unharmed")
    assert "gave 2 successes" in table.guide.read(path)


def test_the_attack_dialog_offers_the_last_weapon_and_target_while_it_is_in_the_fight(table):
    table.start(table.terrence, table.mage)
    first, second = table.opponent("First", initiative=30), table.opponent("Second", initiative=0)

    def offered():
        response = table.ana.get(table.terrence.url("gieden-attack"), test="skill|fistfight")
        return re.findall(r'value="([^"]*)" (?:checked|selected)', response.content.decode())

    assert offered() == [str(first.pk), "skill|fistfight", "1", "6", "6"]
    attack = table.attack(table.ana, table.terrence, second, "1 1", test="stat|Strength", rate="1/2")
    assert offered() == [str(second.pk), "stat|Strength", "1/2", "6", "6"]
    table.guide.do(second.url("fighter-leave"))
    assert offered()[0] == str(first.pk)
    assert "not in play" in table.ana.refused(table.url("roll-again", attack.number))


@pytest.mark.parametrize(
    ("miras", "summary"), [("6 6 6 1", "Mira wins"), ("7 7 1 1", "A tie"), ("0 5 5 5", "Terrence wins")]
)
def test_in_an_opposed_test_more_successes_win_however_high_the_dice(table, miras, summary):
    sides = {"first": table.terrence.pk, "second": table.mage.pk, "first_choice": "skill|fistfight"}
    table.guide.do(table.url("oppose"), **sides, second_choice="stat|Physicality", difficulty=6, results=0)
    call = table.newest("call").number
    table.ana.do(table.url("answer", call, table.terrence.pk), faces="9 8 1")
    assert summary not in table.guide.read(table.url("table"))
    table.ben.do(table.url("answer", call, table.mage.pk), faces=miras)
    assert summary in table.ana.read(table.url("table"))


def test_in_an_opposed_test_each_side_has_its_own_penalty(table):
    table.start(table.terrence)
    table.end_rounds(6)
    sides = {"first": table.terrence.pk, "second": table.mage.pk, "first_choice": "stat|Strength"}
    table.guide.do(table.url("oppose"), **sides, second_choice="stat|Dexterity", difficulty=6, results=0)
    call = table.newest("call").number
    assert "Roll that first" in table.ana.refused(table.url("answer", call, table.terrence.pk))
    table.ana.do(table.terrence.url("gieden-check"), faces="1 1 1")
    table.ana.do(table.url("answer", call, table.terrence.pk), faces="6 6")
    table.ben.do(table.url("answer", call, table.mage.pk), faces="6")
    assert "Mira wins" in table.ana.read(table.url("table"))


def test_the_dialogs_of_a_fight_keep_to_twelve_queries(table, django_assert_max_num_queries):
    table.start(table.terrence, table.mage)
    table.attack(table.ana, table.terrence, table.opponent(count=8), "1 1 1")
    for route in ("gieden-attack", "fighter"):
        with django_assert_max_num_queries(12):
            table.ana.read(table.terrence.url(route), test="skill|fistfight")
