"""A tap that builds, advances, awards or calls keeps to the queries that any page may make."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.acts import fresh_key
from personas.hooks import persona_hooks
from tests.support.geoza import GeozaTable
from tests.support.gieden import GiedenTable
from tests.support.people import fresh, text_of

MOST_QUERIES = 12

GEOZA_EDITS = [
    ("concept", "details", {"age": 25}),
    ("heritage", "heritage", {"heritage": "merochasan"}),
    ("heritage", "answer", {"slot": "heritage|merochasan|pick|0", "answer": "skill|boating"}),
    ("vocations", "vocation", {"vocation": "scout"}),
    ("attributes", "type-in", {"attributes": "Physique 3"}),
    ("skills", "buy", {"trait": "skill|swords", "to": 1}),
    ("aspects", "buy", {"trait": "aspect|wealth", "to": 1}),
    ("body", "details", {"height": 7}),
]
GIEDEN_EDITS = [
    ("character", "header", {"job": "Lamplighter"}),
    ("stats", "rank", {"ranking": "stats", "ranked": "Mental", "place": 1}),
    ("stats", "dots", {"trait": "stat|Wisdom", "to": 1}),
    ("bonus", "bonus", {"trait": "stat|Wisdom", "to": 1}),
    ("bonus", "advantage", {"advantage": "ambidextrous"}),
    ("connections", "connection", {"who": "Ada", "station": "Clerk"}),
]


def queries_of(person, path, **data):
    """The test's own transaction turns an act's into savepoints, which are not counted."""
    with CaptureQueriesContext(connection) as queries:
        person.do(path, **data)
    return sum("SAVEPOINT" not in query["sql"] for query in queries)


@pytest.mark.parametrize(("kind", "edits"), [(GeozaTable, GEOZA_EDITS), (GiedenTable, GIEDEN_EDITS)])
def test_a_builder_edit(db, kind, edits):
    table = kind()
    assert {edit for _, edit, _ in edits} == set(persona_hooks(table.campaign.game).edits)
    persona = table.draft(table.ana)
    for step, edit, data in edits:
        table.ana.read(persona.url("step", step))
        before = fresh(persona).build
        assert queries_of(table.ana, persona.url("edit", step, edit), **data) <= MOST_QUERIES, edit
        assert fresh(persona).build != before


def test_an_advance_and_its_undoing(table):
    table.award(table.ilse, "xp", 2)
    path = table.ilse.url("advancement")
    assert queries_of(table.ana, path, trait="skill|dodge") <= MOST_QUERIES
    assert queries_of(table.ana, path, undo=1) <= MOST_QUERIES


def test_a_repeated_advance_is_bought_once_and_still_draws_its_page(table):
    table.award(table.ilse, "xp", 5)
    key = fresh_key()
    for _ in range(2):
        assert "3 XP to spend" in text_of(
            table.ana.do(table.ilse.url("advancement"), trait="skill|dodge", key=key)
        )


def test_an_award_and_a_call_cost_no_more_for_a_larger_party(table):
    party = [table.playing(table.ana, f"Ilse {number}").pk for number in range(6)]
    table.guide.read(table.url("table"))
    for route, data in (
        ("award", {"kind": "xp", "amount": 1}),
        ("call", {"choice": "Aura", "difficulty": 7, "results": 0}),
    ):
        few, many = (
            queries_of(table.guide, table.url(route), persona_ids=ids, **data) for ids in (party[:1], party)
        )
        assert few == many <= MOST_QUERIES
