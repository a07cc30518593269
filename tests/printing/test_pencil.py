from urllib.parse import urlsplit

import pytest

from tests.support.geoza import ROLL_A
from tests.support.gieden import GiedenTable, condition
from tests.support.paper import return_address
from tests.support.people import fresh
from toolkit import addresses


def printed(person, persona):
    return urlsplit(return_address(person, persona)).path


def test_the_code_holds_an_address_that_a_phone_can_open(table, monkeypatch):
    table.ana.client.defaults["HTTP_HOST"] = "localhost:8000"
    monkeypatch.setattr(addresses, "_listening", lambda: ("192.168.1.20", 8000))
    assert return_address(table.ana, table.ilse).startswith("http://192.168.1.20:8000/c/")
    monkeypatch.setattr(addresses, "_listening", lambda: ("127.0.0.1", 8000))
    assert "Scan" not in table.ana.read(table.ilse.url("sheet-print"))


def test_marks_are_added_to_what_was_played_since_and_are_logged(table):
    ilse, path = table.ilse, printed(table.ana, table.ilse)
    assert "Nothing has changed" in table.ana.read(path)
    table.open_session()
    table.award(ilse, "xp", 4)
    table.ana.do(table.spend_path(table.roll(table.ana, ilse, **ROLL_A)), points=1, already_spent=0)
    table.ana.do(ilse.url("advancement"), trait="skill|dodge")
    since = table.ana.read(path)
    assert all(words in since for words in ("Myth Points 3 → 2", "XP 0 → 2", "Dodge skill 3 → 4"))

    table.ana.do(path, spent=3, bought=1)
    assert fresh(ilse).points == {"myth": 0, "xp": 1}
    assert "Myth Points spent: 3; Myth Points bought with XP: 1." in table.ben.read(table.url("table"))


def test_one_printout_is_not_entered_twice_by_accident(table):
    path = printed(table.ana, table.ilse)
    for _ in range(2):
        table.ana.do(path, spent=1, key="one-tap")
    assert "already in the ledger" in table.ana.refused(path, spent=1)
    assert "already in the ledger" in table.guide.refused(path, spent=1)
    assert "Already entered since it was printed" in table.guide.read(path)
    table.ana.do(path, spent=1, after=1)
    assert "already in the ledger" in table.ana.refused(path, spent=1, after=1)
    assert fresh(table.ilse).points["myth"] == 1


def test_marks_that_are_undone_can_be_entered_afresh(table):
    path = printed(table.ana, table.ilse)
    table.ana.do(path, spent=3)
    table.ana.do(table.url("undo"), number=table.newest("pencil").number)
    table.ana.do(path, spent=2)
    assert fresh(table.ilse).points["myth"] == 1


@pytest.mark.parametrize(
    ("marks", "why"),
    [
        ({}, "at least one mark"),
        ({"spent": 4}, "only 3 Myth Points"),
        ({"spent": -1}, "from 0 to 99"),
        ({"spent": 3, "bought": 2}, "costs 1 XP, and Ilse has 1"),
        ({"bought": 1}, "cannot buy past"),
        ({"xp": 5}, "Only the Mythguide"),
    ],
)
def test_marks_keep_geozas_rules(table, marks, why):
    table.award(table.ilse, "xp", 1)
    assert why in table.ana.refused(printed(table.ana, table.ilse), **marks)


def test_an_award_above_the_pool_lapses_with_the_evening(table):
    table.guide.do(printed(table.guide, table.ilse), myth=3, spent=1, xp=2)
    assert fresh(table.ilse).points == {"myth": 3, "xp": 2}
    table.open_session()
    table.guide.do(printed(table.guide, table.ilse), myth=2)
    assert fresh(table.ilse).points["myth"] == 5


@pytest.mark.parametrize("stamp", ["x", "20261340-1", "20260101-", "20260101-999999", "20260101-" + "9" * 30])
def test_a_code_that_was_never_printed_is_not_found(table, stamp):
    assert table.ana.get(table.ilse.url("pencil", stamp)).status_code == 404


def test_giedens_marks_keep_its_rules_and_a_rest_clears_only_what_was_printed(db):
    table = GiedenTable()
    mira, first = table.mage, printed(table.ben, table.mage)
    assert "would bring 1 check" in table.ben.refused(first, exertion=8, penalty=2)
    assert "cannot cast" in table.ana.refused(printed(table.ana, table.terrence), marked=1)
    assert "Only the Game Master" in table.ben.refused(first, new_day="on")
    table.ben.do(first, wounds=13, healed=1, marked=3, exertion=9, penalty=2, shaken=1)
    now = condition(mira)
    assert (now.health, now.circles, now["penalty"], now.determination, now["checks"]) == (0, 1, 2, 6, 0)

    second = printed(table.ben, mira)
    table.ben.do(first, marked=1, after=1)
    table.guide.do(second, new_day="on", marked=2, after=1)
    now = condition(mira)
    assert (now.circles, now["penalty"], now["exertion"]) == (1, 0, 0)


def test_marks_past_the_last_circle_warn_of_a_taint(db):
    table = GiedenTable()
    path = printed(table.ben, table.mage)
    table.ben.do(path, marked=4)
    seen = table.ben.read(path)
    assert "Marked circles 0 → 4" in seen
    assert "Taint" not in seen
    table.ben.do(path, marked=1, after=1)
    assert "leaves −1 circle" in table.ben.read(path)
    assert "which risks a Taint" in table.guide.read(table.url("table"))
    table.ben.do(path, wounds=1, after=2)
    assert "Taint" not in table.newest("pencil").text


def test_healing_on_paper_starts_from_a_full_row_however_hard_the_blow(db):
    table = GiedenTable()
    mira = table.mage
    for _ in range(2):
        blow = table.attack(table.ana, table.terrence, mira, "6 6 6", rate="2")
        table.ben.do(mira.url("gieden-take-hit", blow.number))
    table.ben.do(printed(table.ben, mira), healed=2)
    assert condition(mira).health == 2


def test_another_players_copy_leaves_out_the_penalty_of_a_private_check(db):
    table = GiedenTable()
    terrence = table.terrence
    table.start(terrence, table.mage)
    table.end_rounds(6)

    def copies(person):
        return person.read(terrence.url("sheet-print")), person.read(table.url("printable", "party"))

    before = copies(table.ben)
    table.ana.do(terrence.url("gieden-check"), faces="1 1 1", secrecy="private")
    assert copies(table.ben) == before
    assert all("Penalty ■□□□□" in copy for copy in copies(table.ana))
