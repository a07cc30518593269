import re

import pytest

from games.geoza.sheet.build import Trait
from personas.house_rules import set_house_rules
from tests.support.people import fresh


@pytest.fixture
def call(table):
    table.open_session()
    both = [table.ilse.pk, table.bran.pk]
    table.guide.do(table.url("call"), persona_ids=both, choice="skill|dodge", difficulty=9, results=0)
    return table.newest("call")


def answer(table, person, call, persona, **data):
    person.do(table.url("answer", call.number, persona.pk), **data)
    return table.newest("test")


def oppose(table, first, second):
    sides = {
        "first": first.pk,
        "second": second.pk,
        "first_choice": "skill|dodge",
        "second_choice": "skill|dodge",
    }
    table.guide.do(table.url("oppose"), **sides, difficulty=9, results=0)
    return table.newest("call")


def test_a_call_shows_who_has_answered_and_how_the_group_did(table, call):
    seen = table.ana.read(table.url("table"))
    assert ("Roll Dodge for Ilse" in seen, "Roll Dodge for Bran" in seen) == (True, False)
    roll = answer(table, table.ana, call, table.ilse, faces="2 3 5")
    assert "0 of 1 succeeded so far" in table.ana.read(table.url("table"))
    assert "No answer seen yet from Bran" in table.ana.read(table.url("table"))
    table.ana.do(table.spend_path(roll), points=1, already_spent=0)
    answer(table, table.guide, call, table.bran, faces="9 9 9")
    seen = table.ben.read(table.url("table"))
    assert ("2 of 2 succeeded Bran" in seen, "Rolled by Marta" in seen) == (True, True)


def test_a_call_is_answered_once_unless_the_answer_is_voided(table, call):
    roll = answer(table, table.ana, call, table.ilse)
    assert "already answered" in table.ana.refused(table.url("answer", call.number, table.ilse.pk))
    table.guide.do(table.url("void", roll.number))
    assert answer(table, table.ana, call, table.ilse).amends == call


def test_an_answer_can_take_options_but_not_another_test_or_difficulty(table, call):
    dialog = table.ana.client.get(table.url("answer", call.number, table.ilse.pk), follow=True)
    assert f'name="call" value="{call.number}"' in dialog.content.decode()
    good, path = {"call": call.number, "test": "skill|dodge", "difficulty": 9}, table.ilse.url("geoza-roll")
    for change in ({"difficulty": 4}, {"test": "skill|guile"}):
        assert table.ana.refused(path, **good | change) == "The call is for Dodge, against 9."
    assert table.roll(table.ana, table.ilse, **good, rolls_on="Aura", faces="4 4").amends == call


def test_a_call_does_not_wait_for_someone_who_cannot_try(table):
    rider = table.playing(table.ben, "Rider", skills="Riding 2")
    both = [table.ilse.pk, rider.pk]
    table.guide.do(table.url("call"), persona_ids=both, choice="skill|riding", difficulty=4, results=0)
    answer(table, table.ben, table.newest("call"), rider, faces="9 9 9")
    seen = table.ana.read(table.url("table"))
    assert "1 of 1 succeeded Ilse cannot try: Riding is a trained skill" in seen
    assert "Roll Riding for Ilse" not in seen


def test_an_npc_has_no_budget_for_a_price_change_to_alter(table):
    table.guide.do(table.url("new-npc"), name="Duke", count=1, ratings="Physique 7; Swords 9")
    set_house_rules(table.guide.seat, "key", {"skill_price": 3})
    duke = table.campaign.personas.get()
    assert "Duke" not in table.guide.read(table.url("differences"))
    assert (duke.sheet.problems, "DP left" in table.guide.read(duke.url("sheet"))) == ([], False)
    assert "Did you mean Swords?" in table.guide.refused(duke.url("npc"), ratings="Sword 5")


def test_only_those_asked_can_answer(table, call):
    third = table.playing(table.ana, "Third")
    assert "not being asked" in table.ana.refused(table.url("answer", call.number, third.pk))
    assert "not being asked" in table.ana.refused(third.url("geoza-roll"), test="Aura", call=call.number)


def test_an_opposed_tests_winner_follows_totals_and_later_spends(table):
    table.open_session()
    call = oppose(table, table.ilse, table.bran)
    ilses = answer(table, table.ana, call, table.ilse, faces="2 3 6")
    assert "wins" not in table.guide.read(table.url("table"))
    brans = answer(table, table.ben, call, table.bran, faces="2 3 7")
    assert "Bran wins" in table.guide.read(table.url("table"))
    update = table.ana.do(table.spend_path(ilses), points=1, already_spent=0).content.decode()
    assert (update.count("Ilse wins"), f'id="card-{call.number}"' in update) == (1, True)
    table.guide.do(table.url("void", brans.number))
    answer(table, table.ben, call, table.bran, faces="6 3 2")
    table.ben.do(table.spend_path(table.newest("test")), points=1, already_spent=0)
    assert "A tie" in table.guide.read(table.url("table"))


def test_nobody_opposes_themselves(table):
    sides = {"first": table.ilse.pk, "second": table.ilse.pk, "first_choice": "Aura", "second_choice": "Aura"}
    assert "two different sides" in table.guide.refused(table.url("oppose"), **sides, difficulty=9, results=0)


def test_the_party_view_says_who_is_best_and_each_ones_chance(table):
    table.playing(table.ana, "Quick", "Coordination 4", "Dodge 6; Riding 1")
    table.playing(table.ben, "Slow", "Coordination 1", "Dodge 3")
    seen = table.guide.read(table.url("table"), compare="skill|dodge", against=9)
    assert "with 4d +6 Best" in seen
    assert "40% with 1d +3 Award" in seen
    assert "Cannot try Riding" in table.guide.read(table.url("table"), compare="skill|riding", against="-")


def test_npcs_come_from_a_few_ratings_a_template_or_notation(table):
    ratings = "physique (strength) 4 (+1), Swords 7\nCraft: Pots 2\nOld Wound 1"
    table.guide.do(table.url("new-npc"), name="Duke", count=1, ratings=ratings)
    table.guide.do(table.url("new-npc"), name="Guard", count=1, heritage="merochasan", vocation="soldier")
    duke, guard = (npc.sheet for npc in table.campaign.personas.filter(hidden=True).order_by("pk"))
    assert (duke.pool("Strength"), duke.pool("Aura"), duke.facts["Old Wound Aspect"]) == (5, 2, "1")
    assert {row.name: row.rank for row in duke.skills if row.rank} == {"Swords": 7, "Craft: Pots": 2}
    assert {"Swords": 4, "Streetwise": 3}.items() <= {row.name: row.rank for row in guard.skills}.items()
    assert "“Flying”" in table.guide.refused(table.url("new-npc"), name="Bat", count=1, ratings="Flying 3")


def test_extras_are_numbered_and_independent(table):
    table.guide.do(table.url("new-npc"), name="Bandit", count=2, ratings="Dodge 2")
    first = table.campaign.personas.get(name="Bandit 1")
    table.guide.do(first.url("npc-extras"), count=2)
    table.guide.do(first.url("npc"), ratings="Dodge 5")
    dodges = {
        npc.name: npc.sheet.rated[Trait("skill", "dodge")].value for npc in table.campaign.personas.all()
    }
    assert dodges == {"Bandit 1": 5, "Bandit 2": 2, "Bandit 3": 2, "Bandit 4": 2}
    table.guide.do(first.url("npc-put-away"))
    assert fresh(first).status == "retired"
    assert "New NPC Bandit 2 Hidden" in table.guide.read(table.url("table"))


def test_a_call_offers_options_only_where_one_could_help(table):
    for choice, helps in (("skill|swords", False), ("Insight", True)):
        table.guide.do(table.url("call"), persona_ids=[table.ilse.pk], choice=choice, difficulty=9, results=0)
        options = table.url("answer", table.newest("call").number, table.ilse.pk)
        assert (options in table.ana.get(table.url("table")).content.decode()) == helps


def test_an_opposed_test_that_could_never_be_settled_is_refused_by_name(table):
    table.guide.do(table.url("new-npc"), name="Thug", count=1)
    thug = table.campaign.personas.get(is_npc=True)
    sides = {"first": table.ilse.pk, "second": thug.pk, "difficulty": 9, "results": 0}
    for first, second, who in (("skill|swords", "Aura", "Ilse"), ("Aura", "Insight", "Thug")):
        refusal = table.guide.refused(table.url("oppose"), **sides, first_choice=first, second_choice=second)
        assert refusal.startswith(f"{who} cannot try")


@pytest.mark.parametrize("dialog", ["call", "award", "end-session"])
def test_the_sheet_of_a_player_who_has_left_starts_unticked(table, dialog):
    ilse, _ = table.ilse, table.bran
    table.guide.do(table.url("remove-seat", table.ben.seat.pk))
    page = table.guide.get(table.url(dialog)).content.decode()
    assert (re.findall(r'name="persona_ids" value="(\d+)" checked', page), "Bran" in page) == (
        [str(ilse.pk)],
        True,
    )


def test_the_guide_is_reminded_which_npcs_are_hidden(table):
    table.guide.do(table.url("new-npc"), name="Duke", count=1)
    table.guide.do(table.url("new-npc"), name="Thug", count=1, shown=1)
    for dialog in ("oppose", "fight-start"):
        seen = table.guide.read(table.url(dialog))
        assert ("Duke (hidden)" in seen, "Thug (hidden)" in seen) == (True, False)
