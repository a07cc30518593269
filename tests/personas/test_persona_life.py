"""Approval, advancement, history, and copying, retiring and handing over."""

import pytest

from tests.support.geoza import ROLL_A
from tests.support.people import fresh


@pytest.fixture
def giant(table):
    """Ana's persona, which breaks a rule and so waits for approval."""
    return table.playing(table.ana, "Giant", attributes="Physique 6")


def test_a_legal_persona_plays_at_once(table):
    assert (table.ilse.status, table.ilse.points) == ("ready", {"myth": 3, "xp": 0})


def test_the_guide_approves_with_exceptions(table, giant):
    assert giant.status == "submitted"
    assert "waiting for approval" in table.ana.refused(giant.url("geoza-roll"), **ROLL_A)
    assert "Only the Mythguide" in table.ana.refused(giant.url("approve"), digest=giant.build_digest)
    assert "Approve with these exceptions" in table.guide.read(giant.url("sheet"))
    table.guide.do(giant.url("approve"), digest=giant.build_digest)
    page = table.ben.read(giant.url("sheet"))
    assert "Allowed by the Mythguide Physique is 6." in page
    assert "Outside the rules" not in page


def test_a_returned_persona_carries_the_note_until_it_is_sent_again(table, giant):
    table.guide.do(giant.url("send-back"), note="No giants, please")
    assert "From the Mythguide: No giants, please" in table.ana.read(giant.url("builder"))
    table.edit(table.ana, giant, "buy", trait="attribute|Physique", to=5)
    table.ana.do(giant.url("finish"))
    assert (fresh(giant).status, fresh(giant).review_note) == ("ready", "")


def test_the_guide_approves_only_what_was_shown(table, giant):
    table.ana.do(giant.url("send-back"))
    table.edit(table.ana, giant, "buy", trait="attribute|Physique", to=9)
    table.ana.do(giant.url("finish"))
    assert "has changed" in table.guide.refused(giant.url("approve"), digest=giant.build_digest)


def test_only_the_guide_reopens_a_persona_and_that_refills_nothing(table):
    table.award(table.ilse, "xp", 4)
    assert "in play" in table.ana.refused(table.ilse.url("send-back"))
    table.guide.do(table.ilse.url("send-back"))
    table.edit(table.ana, table.ilse, "buy", trait="aspect|child of legend", to=1)
    table.ana.do(table.ilse.url("finish"))
    assert fresh(table.ilse).points == {"myth": 3, "xp": 4}


def test_an_advance_costs_xp_and_can_be_undone(table):
    ilse, path = table.ilse, table.ilse.url("advancement")
    table.award(ilse, "xp", 5)
    assert "Raise Dodge for 2 XP" in table.ana.get(path).content.decode()
    table.ana.do(path, trait="skill|dodge")
    table.ana.do(path, trait="skill|craft", subject="Ink")
    assert table.ana.refused(path, trait="attribute|Aura") == "That costs 3 XP, and Ilse has 1."
    assert "Dodge (U) 4 Bought +3, Advanced with XP +1" in table.ana.read(ilse.url("sheet"))
    assert fresh(ilse).sheet.bill.left == ilse.sheet.bill.left
    for _ in range(2):
        table.ana.do(path, undo=1)
    assert (fresh(ilse).build, fresh(ilse).points["xp"]) == (ilse.build, 5)
    assert "Nothing to undo" in table.ana.refused(path, undo=1)


def test_after_a_roll_only_the_guide_can_undo_an_advance(table):
    path = table.ilse.url("advancement")
    table.award(table.ilse, "xp", 2)
    table.ana.do(path, trait="skill|dodge")
    table.roll(table.ana, table.ilse, **ROLL_A)
    assert "only the Mythguide can" in table.ana.refused(path, undo=1)
    table.guide.do(path, undo=1)
    assert fresh(table.ilse).points["xp"] == 2


def test_an_advance_keeps_the_rules(table):
    persona = table.playing(table.ana, "Ilse", attributes="Aura 5", skills="Dodge 10")
    table.award(persona, "xp", 20)
    path = persona.url("advancement")
    assert "skills stop at 10" in table.ana.refused(path, trait="skill|dodge")
    assert "A 6 needs an Aspect" in table.ana.refused(path, trait="attribute|Aura")
    assert "cannot be traded" in table.ana.refused(path, trait="aspect|debt")
    assert "another player's" in table.ben.refused(path, trait="skill|guile")
    table.ana.do(path, trait="aspect|prodigy", subject="Aura")
    table.ana.do(path, trait="attribute|Aura")
    assert (fresh(persona).sheet.pool("Aura"), fresh(persona).points["xp"]) == (6, 12)


def test_the_history_says_who_changed_what_from_what_to_what(table):
    table.ilse = table.edit(
        table.ana, table.draft(table.ana), "type-in", attributes="Coordination 3", skills="Dodge 3"
    )
    table.ana.do(table.ilse.url("finish"))
    table.award(table.ilse, "xp", 2)
    table.guide.do(table.ilse.url("advancement"), trait="skill|dodge")
    table.ana.do(table.ilse.url("rename"), name="Ilsa")
    history = table.ana.read(table.ilse.url("history"))
    assert "Name Ilse → Ilsa Ana" in history
    assert "Dodge skill 3 → 4 XP 2 → 0 Marta" in history
    assert "Coordination 2 → 3 Dodge skill 0 → 3 DP left 140 → 131 Ana" in history
    assert table.ben.get(table.ilse.url("history")).status_code == 403


def test_a_skill_named_like_an_edge_has_its_own_line_in_the_history(table):
    table.guide.do(table.url("new-item", "skills"), name="Empathy", rolls_on="Aura")
    persona = table.draft(table.ana)
    table.edit(table.ana, persona, "type-in", attributes="Aura (Empathy) 2 (+1)", skills="Empathy 4")
    assert "Empathy +0 → +1 Empathy skill none → 4" in table.ana.read(persona.url("history"))


def test_a_copy_is_a_draft_without_the_points_or_advances(table):
    table.award(table.ilse, "xp", 4)
    table.ana.do(table.ilse.url("advancement"), trait="skill|swords")
    assert "another player's" in table.ben.refused(table.ilse.url("copy"))
    table.ana.do(table.ilse.url("copy"))
    copy = table.campaign.personas.latest("pk")
    assert (copy.name, copy.status, copy.points, copy.build) == ("Ilse (copy)", "draft", {}, table.ilse.build)


def test_a_retired_persona_keeps_its_rolls_and_can_come_back(table):
    roll = table.roll(table.ana, table.ilse, **ROLL_A)
    assert "another player's" in table.ben.refused(table.ilse.url("retire"))
    table.ana.do(table.ilse.url("retire"))
    assert "retired" in table.ana.refused(table.ilse.url("geoza-roll"), **ROLL_A)
    assert table.newest("test") == roll
    table.ana.do(table.ilse.url("bring-back"))
    assert table.roll(table.ana, table.ilse, **ROLL_A) != roll


def test_handing_over_moves_the_right_to_act(table):
    path = table.ilse.url("hand-over")
    assert "another player's" in table.ben.refused(path, heir=table.ben.seat.pk)
    assert "plays in this campaign" in table.ana.refused(path, heir=table.outsider.seat.pk)
    table.ana.do(path, heir=table.ben.seat.pk)
    assert "another player's" in table.ana.refused(table.ilse.url("geoza-roll"), **ROLL_A)
    assert "Marginal Failure" in table.roll(table.ben, table.ilse, **ROLL_A).text


def test_a_sheet_says_that_its_player_has_left(table):
    sheet = table.ilse.url("sheet")
    assert "who has left" not in table.guide.read(sheet)
    table.guide.do(table.url("remove-seat", table.ana.seat.pk))
    for path in (sheet, table.url("personas")):
        assert "Poyazuni · played by Ana, who has left" in table.guide.read(path)


def test_faith_can_be_found_in_play_by_naming_its_object(table):
    table.award(table.ilse, "xp", 6)
    path = table.ilse.url("advancement")
    assert b'name="faith_object"' in table.ana.get(path).content
    assert "Faith must name its object" in table.ana.refused(path, trait="attribute|Faith")
    table.ana.do(path, trait="attribute|Faith", faith_object="The Drowned God")
    table.ana.do(path, trait="attribute|Faith", faith_object="Another")
    ilse = fresh(table.ilse)
    assert (ilse.sheet.pool("Faith"), ilse.sheet.faith_object, ilse.points["xp"]) == (2, "The Drowned God", 0)
