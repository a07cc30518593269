import re

import pytest

from tests.support.geoza import ROLL_A
from tests.support.gieden import GiedenTable
from tests.support.people import fresh


def myth(table):
    return fresh(table.ilse).points["myth"]


def spend(table, roll, points, already_spent=0):
    table.ana.do(table.spend_path(roll), points=points, already_spent=already_spent)


def undo(table, person):
    offered = re.search(r'name="number" value="(\d+)"', person.get(table.url("undo")).content.decode())
    person.do(table.url("undo"), number=offered[1])


@pytest.fixture
def roll(table):
    table.open_session()
    return table.roll(table.ana, table.ilse, **ROLL_A)


def test_a_void_roll_stays_struck_through_and_refunds_its_points(table, roll):
    spend(table, roll, 2)
    table.guide.do(table.url("void", roll.number), reason="wrong skill")
    assert myth(table) == 3
    page = table.ben.get(table.url("table")).content.decode()
    assert ('class="roll success void"' in page, "Voided by Marta: wrong skill" in page) == (True, True)
    assert "void" in table.guide.refused(table.url("void", roll.number))
    assert "void" in table.ana.refused(table.spend_path(roll), points=1, already_spent=2)
    assert "nothing to undo" in table.ana.refused(table.url("undo"), number=roll.number + 1)


def test_voiding_after_an_undone_spend_refunds_only_what_is_still_spent(table, roll):
    spend(table, roll, 1)
    spend(table, roll, 2, already_spent=1)
    undo(table, table.ana)
    assert myth(table) == 2
    assert re.search("Marginal Success Die 5.*Undone: spend", table.ben.read(table.url("table")))
    table.guide.do(table.url("void", roll.number))
    assert myth(table) == 3


def test_a_correction_judges_the_same_dice_again(table, roll):
    spend(table, roll, 1)
    table.guide.do(table.url("correct", roll.number), difficulty=4)
    seen = table.ben.read(table.url("table"))
    assert "Extraordinary Success Die 5 + skill 3 − Difficulty 4 = margin +4" in seen
    assert "Corrected from 9" in seen
    roll.refresh_from_db()
    assert (roll.data["difficulty"], myth(table)) == (9, 2)


def test_a_correction_gives_back_points_that_would_pass_mythic_success(table, roll):
    spend(table, roll, 3)
    table.guide.do(table.url("correct", roll.number), difficulty=1)
    assert myth(table) == 2
    assert "1 Myth Point raised it from Extraordinary Success" in table.ben.read(table.url("table"))
    table.guide.do(table.url("void", roll.number))
    assert myth(table) == 3


def test_acts_are_undone_newest_first_and_never_a_roll(table, roll):
    assert "rolled dice" in table.ana.refused(table.url("undo"), number=roll.number)
    spend(table, roll, 1)
    table.ana.do(table.url("table-note"), text="Oops")
    assert "something else since" in table.ana.refused(table.url("undo"), number=roll.number + 1)
    undo(table, table.ana)
    assert myth(table) == 2
    undo(table, table.ana)
    assert myth(table) == 3
    assert "rolled dice" in table.ana.refused(table.url("undo"), number=roll.number)


def test_a_spend_cannot_be_undone_once_its_session_has_ended(table, roll):
    spend(table, roll, 1)
    table.end_session()
    assert "nothing to undo" in table.ana.refused(table.url("undo"), number=roll.number + 1)


def test_a_purchase_and_an_award_can_be_undone_unless_the_award_is_spent(table, roll):
    spend(table, roll, 1)
    table.award(table.ilse, "xp", 1)
    table.ana.do(table.ilse.url("geoza-buy-myth"))
    assert "already spent" in table.guide.refused(table.url("undo"), number=table.newest("award").number)
    undo(table, table.ana)
    undo(table, table.guide)
    assert fresh(table.ilse).points == {"myth": 2, "xp": 0}


def test_reopening_a_session_gives_back_what_lapsed_and_allows_spends(table, roll):
    table.award(table.ilse, "myth", 2)
    for _ in range(2):
        table.end_session()
        assert myth(table) == 3
        table.guide.do(table.url("reopen-session"), session=roll.session_id)
        assert myth(table) == 5
    spend(table, roll, 5)
    table.end_session()
    table.open_session()
    table.end_session()
    assert "Only the latest" in table.guide.refused(table.url("reopen-session"), session=roll.session_id)


def test_a_spend_invites_its_story(table, roll):
    path = table.url("geoza-story", roll.number)
    assert "No Myth Point" in table.ana.refused(path, story="A gull cried.")
    spend(table, roll, 1)
    assert b"What did fate do?" in table.ana.get(table.url("table")).content
    table.ana.do(path, story="A gull cried.")
    assert "“A gull cried.”" in table.ben.read(table.url("table"))


def test_a_cards_menu_offers_to_undo_the_spend_just_made_on_it(table, roll):
    other = table.roll(table.ana, table.ilse, **ROLL_A)
    spend(table, other, 1)
    spend(table, roll, 1)
    menu = table.ana.get(table.url("card", roll.number)).content.decode()
    assert "Undo this" not in table.ana.read(table.url("card", other.number))
    assert "Undo this" not in table.guide.read(table.url("card", roll.number))
    table.ana.do(table.url("undo"), number=re.search(r'name="number" value="(\d+)"', menu)[1])
    assert myth(table) == 2
    assert "Undo this" not in table.ana.read(table.url("card", roll.number))


def test_undoing_a_roll_says_how_each_seat_gets_it_voided(table, roll):
    assert "Ask the Mythguide" in table.ana.refused(table.url("undo"), number=roll.number)
    own = table.roll(table.guide, table.bran, **ROLL_A)
    assert "Void it under ⋯" in table.guide.refused(table.url("undo"), number=own.number)


def test_a_roll_that_cannot_be_repeated_can_still_be_corrected_from_its_card(db):
    table = GiedenTable()
    for _ in range(2):
        table.ben.do(table.mage.url("gieden-cast"), discipline="Fury", rank=3, warned=1)
    table.ben.do(table.mage.url("gieden-risk"))
    roll = table.campaign.entries.latest("number")
    menu = table.guide.read(table.url("card", roll.number))
    assert ("Correct, with the same dice" in menu, "Roll again" in menu) == (True, False)
    table.guide.do(table.url("correct", roll.number), difficulty=9)
    assert table.newest("correction").data["difficulty"] == 9
