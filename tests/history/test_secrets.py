"""Each test first makes the thing that could leak."""

import re

import pytest

from tests.history.reading import csv_rows, draft_of, found
from tests.support.geoza import ROLL_A

MYTHIC = {"test": "skill|dodge", "difficulty": 1, "faces": "9 9 9"}


def memory_of(table, person):
    """All that the person can look back on, and the draft that the guide would publish to them."""
    queries = [{}, {"q": "dodge"}, {"kind": "roll"}, {"result": 9}, {"persona": table.ilse.pk}]
    pages = [person.read(table.url(name), **query) for name in ("log", "dice") for query in queries]
    return [*pages, csv_rows(table, person), csv_rows(table, person, kind="roll"), draft_of(table)]


@pytest.fixture
def evening(table):
    table.guide.do(table.url("new-npc"), name="Zyxxo", count=1, ratings="Coordination 3; Dodge 3; Riding 2")
    table.open_session()
    table.roll(table.ana, table.ilse, **ROLL_A)
    return table


@pytest.mark.parametrize("secrecy", ["private", "blind"])
def test_secrets_change_nothing_that_another_player_can_look_back_on(evening, secrecy):
    table, before = evening, memory_of(evening, evening.ben)
    npc = table.campaign.personas.get(is_npc=True)
    table.roll(table.ana, table.ilse, **MYTHIC, secrecy=secrecy)
    table.roll(table.guide, npc, **MYTHIC)
    table.roll(table.guide, npc, test="skill|riding")
    table.award(npc, "xp", 3)
    table.ben.get(table.url("log"))
    table.ana.do(table.url("table-note"), text="I dodge the question", secrecy="private")
    spent_on = table.roll(table.ana, table.ilse, **ROLL_A, secrecy="private")
    table.ana.do(table.spend_path(spent_on), points=1, already_spent=0)
    table.ana.do(table.url("geoza-story", spent_on.number), story="A gull cried")
    assert len(found(table, table.guide, result=9, q="dodge")) == 2
    assert memory_of(table, table.ben) == before
    assert table.ben.get(table.url("log"), persona=npc.pk).status_code == 404
    assert table.ben.get(table.url("dice"), persona=npc.pk).status_code == 404


def test_a_blind_roll_is_kept_from_its_roller_too(evening):
    table = evening
    table.roll(table.ana, table.ilse, **MYTHIC, secrecy="blind")
    assert found(table, table.ana, result=9) == found(table, table.ana, q="mythic") == []
    assert found(table, table.ana, q="blind") == [table.newest("blind").number]
    assert "0 of 1 succeeded" in table.ana.read(table.url("dice"))
    assert "1 of 2 succeeded" in table.guide.read(table.url("dice"))


def test_a_secret_answer_does_not_make_its_open_call_findable(evening):
    table = evening
    npc = table.campaign.personas.get(is_npc=True)
    sides = [table.ilse.pk, npc.pk]
    table.guide.do(table.url("call"), persona_ids=sides, choice="skill|dodge", difficulty=7, results=0)
    assert found(table, table.guide, q="zyxxo")
    assert found(table, table.ben, q="zyxxo") == []
    assert found(table, table.ben, kind="call") == [table.newest("call").number]
    assert not re.search("Zyxxo", str(memory_of(table, table.ben)))


def test_a_revealed_roll_counts_and_a_voided_one_does_not(evening):
    table = evening
    roll = table.roll(table.ana, table.ilse, **MYTHIC, secrecy="private")

    def counts_in():
        return [
            found(table, table.ben, result=9) == [roll.number],
            "1 of 2 succeeded" in table.ben.read(table.url("dice")),
            any(row["Final result"] == "Mythic Success" for row in csv_rows(table, table.ben)),
            "Mythic Success" in draft_of(table),
        ]

    assert counts_in() == [False] * 4
    table.ana.do(table.url("reveal", roll.number))
    assert counts_in() == [True] * 4
    table.guide.do(table.url("void", roll.number))
    assert counts_in() == [False] * 4
