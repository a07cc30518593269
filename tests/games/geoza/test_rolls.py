import re
from collections import Counter

import pytest

from campaigns.models import Entry
from personas.house_rules import set_house_rules
from rolls.dice import faces_for
from tests.support.geoza import ROLL_A
from tests.support.people import text_of


def card_text(table, person, **data):
    return text_of(person.do(table.ilse.url("geoza-roll"), **data))


def test_one_tap_uses_the_sheet_and_the_tables_difficulty(table):
    table.guide.do(table.url("difficulty"), difficulty=13)
    roll = table.roll(table.ana, table.ilse, test="skill|dodge").data
    assert (len(roll["dice"]), roll["skill"], roll["rolls_on"]) == (3, 3, "Coordination")
    assert (roll["difficulty"], roll["physical"]) == (13, False)


def test_the_authors_example_shows_its_working(table):
    persona = table.playing(table.ben, "Ser", "Coordination 4", "Dodge 6")
    card = text_of(table.ben.do(persona.url("geoza-roll"), test="skill|dodge", difficulty=4, faces="1 1 5 0"))
    assert "Superior Success Die 5 + skill 6 − Difficulty 4 = margin +7" in card
    assert "Extraordinary Success, down one: more 1s than 0s" in card
    assert "Physical dice" in card


def test_options_change_the_pool_and_the_skill(table):
    persona = table.draft(table.ben, "Ser")
    table.edit(table.ben, persona, "type-in", attributes="Physique (Strength) 3 (+2)", skills="Dodge 3")
    table.edit(table.ben, persona, "buy", trait="specialization|dodge", specialty="Arrows", to=1)
    table.ben.do(persona.url("finish"))
    options = {"test": "skill|dodge", "rolls_on": "Strength", "specialization": "Arrows", "difficulty": 12}
    # Five dice and skill 4, by enumeration.
    assert "55.1% to succeed against 12" in table.ben.read(persona.url("geoza-roll"), **options)
    assert not Entry.objects.filter(kind="test").exists()
    roll = table.roll(table.ben, persona, **options, faces="8,2;3 4  5").data
    assert (roll["total"], roll["margin"]) == (12, 0)


def test_a_bare_attribute_and_an_untrained_skill_roll_at_zero(table):
    assert table.roll(table.ana, table.ilse, test="Quickness", faces="7 2 2").data["total"] == 7
    assert table.roll(table.ana, table.ilse, test="skill|guile", faces="7 2").data["total"] == 7


def test_no_die_left_follows_the_house_rule_and_says_so(table):
    assert "No die left, so 0 by house rule" in card_text(table, table.ana, test="skill|guile", faces="0 1")
    set_house_rules(table.guide.seat, "key", {"no_die": 1})
    assert "No die left, so 1 by house rule" in card_text(table, table.ana, test="skill|guile", faces="0 1")


def test_an_empty_pool_says_why_and_offers_a_substitute(table):
    persona = table.playing(table.ben, "Ser", "Coordination (Dexterity) 2 (-2)", "Swords 2")
    reason = "Dexterity is 0, so it has no dice. Substitute another Attribute."
    assert table.ben.refused(persona.url("geoza-roll"), test="skill|swords") == reason
    assert reason in table.ben.read(persona.url("geoza-roll"), test="skill|swords")
    assert len(table.roll(table.ben, persona, test="skill|swords", rolls_on="Physique").data["dice"]) == 2


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"faces": "2 3 11"}, "“11” is not a face"),
        ({"faces": "2 3 10"}, "A 10 is a 0"),
        ({"faces": "235"}, "with spaces between"),
        ({"faces": "2 3 ٥"}, "is not a face"),
        ({"faces": "2 3"}, "takes 3 dice, and you entered 2"),
        ({"faces": "", "physical": ""}, "takes 3 dice, and you entered 0"),
        ({"difficulty": "abc"}, "Difficulty: Enter a whole number from -99 to 99."),
        ({"difficulty": "9" * 30}, "Difficulty: Enter a whole number"),
        ({"test": "skill|riding"}, "Riding is a trained skill"),
        ({"test": "skill|flying"}, "not in this campaign's library"),
        ({"test": "aspect|debt"}, "Choose a skill or an Attribute"),
        ({"test": "skill|\x00"}, "Null characters"),
        ({"rolls_on": "Luck"}, "Choose an Attribute or Edge"),
        ({"rolls_on": "Insight"}, "Insight is 0"),
        ({"specialization": "Arrows"}, "not a Specialization of that skill"),
        ({"secrecy": "sort of"}, "Select a valid choice"),
        ({"key": ""}, "no usable key"),
    ],
)
def test_bad_rolls_are_refused(table, change, reason):
    assert reason in table.ana.refused(table.ilse.url("geoza-roll"), **ROLL_A | change)


def test_nobody_rolls_for_another_but_the_guide_and_then_the_card_says_so(table):
    assert table.ben.refused(table.ilse.url("geoza-roll"), **ROLL_A) == "Ilse is another player's persona."
    assert "Rolled by Marta" in card_text(table, table.guide, **ROLL_A)


def test_an_unfinished_persona_cannot_roll(table):
    assert "being built" in table.ana.refused(table.draft(table.ana).url("geoza-roll"), test="Aura")


def test_a_repeated_key_returns_the_first_roll(table):
    path = table.ilse.url("geoza-roll")
    answers = [table.ana.do(path, test="skill|dodge", key="same") for _ in range(3)]
    assert ["Geoza-Repeat" in answer for answer in answers] == [False, True, True]
    table.ben.do(table.bran.url("geoza-roll"), test="skill|dodge", key="same")
    assert Entry.objects.filter(kind="test").count() == 2


def test_later_edits_never_rewrite_a_roll(table):
    def card():
        page = table.ben.get(table.url("between-sessions")).content.decode()
        return re.search(r'<article[^>]*class="roll.*?</article>', page, re.S)[0]

    table.roll(table.ana, table.ilse, test="skill|guile", faces="0 1")
    before = card()
    table.ana.do(table.ilse.url("rename"), name="Somebody Else")
    set_house_rules(table.guide.seat, "key", {"no_die": 5, "difficulty_steps": "Easy 7"})
    assert card() == before


def test_each_session_keeps_its_log_and_so_does_the_time_between(table):
    table.roll(table.ana, table.ilse, test="skill|guile")
    table.open_session()
    table.roll(table.ana, table.ilse, **ROLL_A)
    table.end_session()
    first, between = (
        table.ben.read(table.url("session-log", 1)),
        table.ben.read(table.url("between-sessions")),
    )
    assert ("Dodge" in first, "Guile" in first, "Dodge" in between, "Guile" in between) == (
        True,
        False,
        False,
        True,
    )


def test_names_and_notes_stay_text(table):
    table.ana.do(table.ilse.url("rename"), name="<img src=x>'\"")
    table.open_session()
    table.roll(table.ana, table.ilse, **ROLL_A)
    table.ana.do(table.url("table-note"), text="<script>alert(1)</script>")
    for person in (table.ana, table.guide):
        page = person.get(table.url("table")).content.decode()
        assert ("<img src=x" in page, "<script>alert" in page, "&lt;img src=x" in page) == (
            False,
            False,
            True,
        )


def test_the_server_throws_every_face_about_as_often():
    # Each count is 2,000 give or take 42, so this fails by chance less than once in 10**10 runs.
    counts = Counter(faces_for(20_000))
    assert sorted(counts) == list(range(10))
    assert all(1_700 < count < 2_300 for count in counts.values())


def test_a_free_pool_and_rolling_again(table):
    table.ben.do(table.url("pool"), pool=5, difficulty=8)
    pool = table.newest("test")
    assert (pool.data["who"], len(pool.data["dice"]), pool.data["difficulty"]) == ("Ben", 5, 8)
    assert "from 1 to 30" in table.ben.refused(table.url("pool"), pool=31, difficulty=8)
    assert "another player's" in table.ana.refused(table.url("roll-again", pool.number))

    first = table.roll(table.ana, table.ilse, test="skill|dodge", rolls_on="Aura", difficulty=5, faces="2 3")
    table.ana.do(table.url("roll-again", first.number))
    again = table.newest("test").data
    assert (again["rolls_on"], again["difficulty"], again["physical"]) == ("Aura", 5, False)
