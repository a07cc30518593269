"""What a seat is offered follows today's personas and roles, and is what its act accepts."""

import re

import pytest

from campaigns.models import Seat
from history.recap_drafts import first_draft
from tests.support.geoza import ROLL_A
from tests.support.gieden import GiedenTable, condition
from tests.support.people import fresh


@pytest.fixture
def gieden(db):
    return GiedenTable()


def offered(table, path, **query):
    """Whose tables have a control that posts there."""
    people = {"guide": table.guide, "ana": table.ana, "ben": table.ben}
    return {
        name
        for name, each in people.items()
        if f'hx-post="{path}"' in each.get(table.url("table"), **query).text
    }


def npc(table, name="Zyxxo", **more):
    table.guide.do(table.url("new-npc"), name=name, count=1, ratings="Coordination 3\nDodge 3", **more)
    return table.campaign.personas.latest("pk")


def call(table, persona, results=0):
    table.guide.do(
        table.url("call"), persona_ids=persona.pk, choice="skill|dodge", difficulty=9, results=results
    )
    return table.url("answer", table.newest("call").number, persona.pk)


def test_spends_and_calls_go_to_a_personas_new_player_live(table):
    table.open_session()
    spend, answer = table.spend_path(table.roll(table.ana, table.ilse, **ROLL_A)), call(table, table.ilse)
    revision = table.campaign.revision
    table.ana.do(table.ilse.url("hand-over"), heir=table.ben.seat.pk)
    assert (offered(table, spend), offered(table, answer)) == ({"ben"}, {"ben", "guide"})
    assert spend in table.ben.get(table.url("catch-up"), after=revision).text
    table.ben.do(spend, points=1, already_spent=0)
    table.ben.do(answer)


def test_every_guide_and_no_former_one_plays_an_npc(table):
    table.open_session()
    thug = npc(table, shown=1)
    table.guide.do(table.url("fight-start"), kind="fight", persona_ids=thug.pk)
    spend = table.spend_path(table.roll(table.guide, thug, **ROLL_A))
    table.guide.do(table.url("set-role", table.ana.seat.pk), role=Seat.Role.GUIDE)
    assert offered(table, spend) == {"guide", "ana"}
    table.ana.do(table.url("set-role", table.guide.seat.pk), role=Seat.Role.PLAYER)
    assert offered(table, spend) == offered(table, thug.url("fighter-done")) == {"ana"}
    table.guide.refused(thug.url("fighter-leave"))


def test_a_blind_call_stops_asking_whoever_answered_it(table):
    answer, revision = call(table, table.ilse, results=2), table.campaign.revision
    table.guide.do(answer)
    assert offered(table, answer) == set()
    assert "Ilse rolled Dodge blind" in table.ana.read(table.url("catch-up"), after=revision)


def test_the_guide_and_the_player_both_tell_and_reword_what_fate_did(table):
    table.open_session()
    roll = table.roll(table.ana, table.ilse, **ROLL_A)
    table.ana.do(table.spend_path(roll), points=1, already_spent=0)
    story = table.url("geoza-story", roll.number)
    for teller, line in ((table.guide, "A gull cried"), (table.ana, "A crow cried")):
        assert offered(table, story) == {"guide", "ana"}
        teller.do(story, story=line)
        assert f"“{line}”" in table.ben.read(table.url("table"))
    table.end_session()
    assert "Reword" in table.guide.read(table.url("table"))


def test_all_see_one_winner_when_myth_is_spent_on_a_revealed_roll(table):
    table.open_session()
    duke = npc(table)
    sides = {"first": table.ilse.pk, "second": duke.pk, "first_choice": "Aura", "second_choice": "Aura"}
    table.guide.do(table.url("oppose"), difficulty=30, results=0, **sides)
    roll = table.newest("test")
    table.ana.do(table.url("answer", roll.amends.number, table.ilse.pk), faces="9 9")
    table.guide.do(table.url("reveal", roll.number))
    table.guide.do(table.spend_path(roll), points=2, already_spent=0)
    assert all("Zyxxo wins" in each.read(table.url("table")) for each in (table.guide, table.ana, table.ben))


def test_an_npcs_myth_is_refilled_from_its_pane(table):
    duke = npc(table)
    assert "Award Myth" in table.guide.read(table.url("table"), persona=duke.pk)
    assert f'value="{duke.pk}" checked' in table.guide.get(table.url("award"), persona=duke.pk).text
    table.award(duke, "myth", 1)
    assert fresh(duke).points["myth"] == 4
    assert "Zyxxo" not in table.ben.read(table.url("table"))


def test_an_archived_campaigns_sheet_offers_only_reading(table):
    ilse = table.ilse
    table.guide.do(table.url("archive"))
    page = table.ana.get(ilse.url("sheet")).text
    assert not re.search(r"hx-post|>Play<|>Advance<|>Edit notes<", page)
    assert ilse.url("export-persona") in page


def test_a_recap_tells_the_scenes_of_whoever_ran_the_table_then(table):
    table.open_session()
    table.guide.do(table.url("table-note"), text="Rain on the salt road")
    table.ana.do(table.url("table-note"), text="Pizza is here")
    table.guide.do(table.url("hand-campaign-over", table.ana.seat.pk))
    draft = first_draft(table.campaign.open_session)
    assert ("Rain on the salt road" in draft, "Pizza" in draft) == (True, False)


def test_a_fallen_opponent_takes_no_turn_and_is_not_the_first_target(gieden):
    hero = gieden.terrence
    gieden.start(hero)
    first, second = gieden.opponent("First", initiative=30), gieden.opponent("Second", initiative=15)
    gieden.attack(gieden.ana, hero, first, "1 1 1")
    gieden.guide.do(first.url("gieden-condition"), to=0)
    assert offered(gieden, first.url("fighter-done")) == set()
    assert offered(gieden, second.url("fighter-done")) == {"guide"}
    assert "First Down" in gieden.ana.read(gieden.url("table"))
    dialog = gieden.ana.get(hero.url("gieden-attack"), test="skill|fistfight").text
    assert f'name="target" value="{second.pk}" checked' in dialog


@pytest.mark.parametrize("stat", ["", "Physicality"])
def test_another_weapon_rolls_its_own_stat(gieden, stat):
    hero, path = gieden.terrence, gieden.terrence.url("gieden-attack")
    gieden.ana.do(path, test="skill|fistfight", stat=stat)
    dialog = gieden.ana.get(path, test="skill|fistfight").text
    chosen = re.search(r'<select id="stat".*?value="(\w+)" selected', dialog)
    assert (chosen[1] if chosen else "") == stat
    gieden.ana.do(
        path, test="skill|bow", stat=stat, stat_for=re.search(r'"stat_for" value="(.*?)"', dialog)[1]
    )
    assert gieden.newest("attack").data["stat"] == "Dexterity"
    assert hero.url("advancement") in gieden.ana.get(gieden.url("table")).text


def test_nothing_that_waits_for_a_check_is_offered_before_it(gieden):
    frail, mira = gieden.playing(gieden.ana, "Frail", {"Physicality": 1}), gieden.mage
    gieden.start(frail, mira)
    dodge = frail.url(
        "gieden-dodge", gieden.attack(gieden.ben, mira, frail, "0", "stat|Dexterity", rate="1").number
    )
    gieden.end_rounds(2)
    assert (condition(frail)["checks"], offered(gieden, dodge)) == (1, set())
    assert " disabled>End round" in gieden.guide.get(gieden.url("table")).text
    gieden.ana.do(frail.url("gieden-check"))
    assert offered(gieden, dodge) == {"guide", "ana"}


def test_an_open_table_drops_the_answers_of_an_opponent_who_has_left(gieden):
    gieden.start(gieden.terrence)
    wolf = gieden.opponent("Wolf")
    attack = gieden.attack(gieden.ana, gieden.terrence, wolf, "9 9 9")
    revision = gieden.campaign.revision
    gieden.guide.do(wolf.url("fighter-leave"))
    update = gieden.guide.get(gieden.url("catch-up"), after=revision).text
    assert f'id="card-{attack.number}"' in update
    assert "Dodge for them" not in update


def test_an_open_table_offers_a_call_to_whoever_has_just_learnt_the_skill(table):
    table.award(table.ilse, "xp", 2)
    table.guide.do(
        table.url("call"), persona_ids=table.ilse.pk, choice="skill|riding", difficulty=9, results=0
    )
    assert "cannot try" in table.ana.read(table.url("table"))
    revision = table.campaign.revision
    table.ana.do(table.ilse.url("advancement"), trait="skill|riding", rating=0, price=2)
    assert "Roll Riding for Ilse" in table.ana.read(table.url("catch-up"), after=revision)
