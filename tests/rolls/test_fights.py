"""The turn order, in both games."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.acts import fresh_key
from rolls.fights.turn_order import order_of
from tests.support.copying import built_once
from tests.support.geoza import GeozaTable
from tests.support.gieden import GiedenTable
from tests.support.people import fresh


def fighting(kind):
    """With a fight under way, in which Ana's One goes before Ben's Two."""
    table = kind()
    table.one, table.two = table.playing(table.ana, "One"), table.playing(table.ben, "Two")
    table.guide.do(table.url("fight-start"), kind="fight", persona_ids=[table.two.pk, table.one.pk])
    table.guide.do(table.one.url("fighter-move"), place=1)
    return table


@pytest.fixture(params=[GeozaTable, GiedenTable])
def table(request, db):
    return built_once(fighting, request.param)


def act(table):
    return str(order_of(table.campaign).current)


def test_turns_pass_down_the_order_and_start_again_each_round(table):
    assert "not Two's turn" in table.ben.refused(table.two.url("fighter-done"))
    table.ana.do(table.one.url("fighter-done"))
    assert act(table) == "Two"
    table.guide.do(table.url("fight-end-round"), shown_round=1)
    assert act(table) == "One"
    table.guide.do(table.url("fight-undo-round"), shown_round=2)
    assert act(table) == "Two"
    assert "No round has ended" in table.guide.refused(table.url("fight-undo-round"), shown_round=1)


@pytest.mark.parametrize("way", ["fighter-leave", "fighter-pause", "retire"])
def test_when_the_one_acting_drops_out_the_next_is_not_skipped(table, way):
    table.ana.do(table.one.url(way))
    assert act(table) == "Two"


def test_a_round_ends_once_however_it_is_repeated(table):
    path, key = table.url("fight-end-round"), fresh_key()
    for _ in range(2):
        table.guide.do(path, shown_round=1, key=key)
    assert "It is round 2" in table.guide.refused(path, shown_round=1)
    assert order_of(table.campaign).fight.round == 2


def test_only_opponents_made_for_the_fight_are_put_away(table):
    table.guide.do(table.url("new-npc"), name="Duke", count=1)
    duke = table.campaign.personas.latest("pk")
    table.guide.do(table.url("fight-join"), persona_ids=[duke.pk])
    table.guide.do(table.url("fight-opponents"), name="Thug", count=2, shown=1)
    seen = table.ana.read(table.url("table"))
    assert "Thug 2" in seen
    assert "Duke" not in seen
    table.guide.do(table.url("fight-end"), shown_round=1)
    assert sorted(table.campaign.personas.filter(status="retired").values_list("name", flat=True)) == [
        "Thug 1",
        "Thug 2",
    ]
    assert (fresh(duke).status, order_of(table.campaign)) == ("ready", None)


def test_players_act_only_for_their_own(table):
    for name in ("fighter-leave", "fighter-pause", "fighter-done"):
        assert "another player's" in table.ben.refused(table.one.url(name))
    for name in ("fight-start", "fight-end", "fight-end-round", "fight-undo-round", "fight-opponents"):
        assert "Only the" in table.ben.refused(table.url(name), shown_round=1)
    assert "Only the" in table.ben.refused(table.two.url("fighter-move"), place=1)


def test_bad_requests_change_nothing(table):
    join = table.url("fight-join")
    assert "already in" in table.ana.refused(join, persona_ids=[table.one.pk])
    assert "at least one" in table.ana.refused(join)
    assert "Who:" in table.ana.refused(join, persona_ids=["x"])
    assert "already under way" in table.guide.refused(
        table.url("fight-start"), kind="chase", persona_ids=[table.one.pk]
    )
    assert [str(fighter) for fighter in order_of(table.campaign).fighters] == ["One", "Two"]


def test_the_highest_initiative_goes_first(db):
    table = GiedenTable()
    table.start(table.terrence, table.mage)
    table.opponent("Slow", count=5, initiative=0)
    table.opponent("Quick", initiative=30)
    fighters = order_of(table.campaign).fighters
    scores = [fighter.initiative for fighter in fighters]
    assert (str(fighters[0]), scores) == ("Quick", sorted(scores, reverse=True))


def test_the_table_takes_no_more_queries_for_more_fighters(table):
    counts = []
    for more in (1, 10):
        table.guide.do(table.url("fight-opponents"), name="Thug", count=more, shown=1)
        with CaptureQueriesContext(connection) as queries:
            for person in (table.guide, table.ana):
                person.read(table.url("table"))
        counts.append(len(queries))
    assert counts[1] <= counts[0]


def test_a_physical_die_replaces_initiative_until_the_round_ends(db):
    table = GiedenTable()
    table.start(table.terrence, table.mage)
    terrence, mira = table.terrence.url("fighter"), table.mage.url("fighter")

    def order():
        return [(str(fighter), fighter.initiative) for fighter in order_of(table.campaign).fighters]

    assert "from a physical die" in table.ana.read(terrence)
    table.ana.do(terrence, faces="1")
    table.ben.do(mira, faces="0")
    assert order() == [("Mira", 10), ("Terrence", 3)]
    table.guide.do(terrence, faces="10")
    assert "not a face" in table.ana.refused(terrence, faces="11")
    assert "what the die shows" in table.ana.refused(terrence)
    assert "another player's" in table.ben.refused(terrence, faces="1")
    assert order() == [("Terrence", 12), ("Mira", 10)]
    assert sorted(entry.data["total"] for entry in table.standing("initiative")) == [10, 12]

    table.end_rounds()
    assert "from a physical die" not in table.ana.read(terrence)
    assert "no initiative roll in this round" in table.ana.refused(terrence, faces="5")


def test_a_secret_initiative_stays_secret_with_a_physical_die(db):
    table = GiedenTable()
    table.start(table.mage)
    table.ana.do(table.url("fight-join"), persona_ids=[table.terrence.pk], secrecy="private")
    table.ana.do(table.terrence.url("fighter"), faces="7")
    assert "Terrence has initiative 9" in table.ana.read(table.url("table"))
    assert "Terrence has initiative" not in table.ben.read(table.url("table"))


def test_geoza_takes_no_initiative_die(db):
    table = GeozaTable()
    table.guide.do(table.url("fight-start"), kind="fight", persona_ids=[table.ilse.pk])
    assert "no initiative roll" in table.ana.refused(table.ilse.url("fighter"), faces="5")
