"""What a recap's draft tells of a Gieden fight."""

import pytest

from history.recap_drafts import first_draft
from tests.support.gieden import GiedenTable


@pytest.fixture
def table(db):
    table = GiedenTable()
    table.open_session()
    table.start(table.terrence, table.mage)
    return table


def draft_of(table):
    return first_draft(table.campaign.sessions.get())


def strike(table, target, faces):
    return table.attack(table.ana, table.terrence, target, faces, rate="2").number


def test_a_draft_tells_of_wounds_escapes_spells_and_tiring(table):
    hound = table.opponent("Hound", health=5, attacks="Bite 2, damage 2")
    for faces in ("6 6 1", "6 1 1"):
        table.guide.do(hound.url("gieden-take-hit", strike(table, hound, faces)))
    bite = table.attack(table.guide, hound, table.terrence, "6 6", test="attack|Bite")
    table.ana.do(table.terrence.url("gieden-dodge", bite.number), faces="6 6 1")
    table.ben.do(table.mage.url("gieden-cast"), discipline="Fury", rank=2, faces="6 1 1")
    table.end_rounds(6)
    table.ana.do(table.terrence.url("gieden-check"), faces="1 1 1")
    draft = draft_of(table)
    for deed in (
        "wounding Hound for 4 health boxes.",
        "filling the last of Hound's health boxes.",
        "escaping a blow of 4 health boxes.",
        "cast at rank 2.",
        "tiring after 6 rounds.",
    ):
        assert deed in draft


def test_a_draft_tells_nothing_of_a_secret_or_void_answer(table):
    mira, lurker = table.mage, table.opponent("Lurker", hidden=True, health=1)
    table.ben.do(mira.url("gieden-dodge", strike(table, mira, "6 6 1")), faces="1", secrecy="private")
    table.ben.do(mira.url("gieden-dodge", strike(table, mira, "6 6 1")), faces="1")
    table.guide.do(table.url("void", table.newest("dodge").number))
    blow = table.attack(table.guide, table.terrence, lurker, "6 1 1")
    table.guide.do(lurker.url("gieden-take-hit", blow.number))
    assert not any(word in draft_of(table) for word in ("health box", "Lurker"))


def test_a_cast_is_told_at_the_cost_that_was_ruled(table):
    table.ben.do(table.mage.url("gieden-cast"), discipline="Fury", rank=1, faces="6 1 1")
    table.guide.do(table.url("gieden-cost", table.newest("cast").number), cost=5)
    assert "casting past the last circle" in draft_of(table)


def test_a_hidden_foe_is_named_to_the_guide_alone_and_not_as_the_fight_ends(db):
    table = GiedenTable()
    table.start(table.terrence)
    table.opponent("Hound")
    npc = table.opponent("Zyxxo", hidden=True, attacks="Claws 2")
    table.attack(table.guide, npc, table.terrence, "9 9", test="attack|Claws")
    assert "Zyxxo hits Terrence for 2 boxes" in table.guide.read(table.url("table"))
    assert "Zyxxo" not in table.ana.read(table.url("table"))
    table.guide.do(table.url("fight-end"), shown_round=1)
    assert table.newest("fight").text == "The fight with Hound ends, in round 1"
