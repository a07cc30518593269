"""The builder with a large library."""

import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.acts import fresh_key
from personas.hooks import shelf_of
from personas.spreadsheets.importing import import_items
from personas.spreadsheets.rows_to_items import preview_of


def fill_skills_to(table, count):
    campaign = table.campaign
    shelf = shelf_of(campaign, "skills")
    text = "\n".join(f"Art {number},Aura" for number in range(len(shelf.contents(campaign).all), count))
    import_items(table.guide.seat, fresh_key(), shelf, text, preview_of(text, shelf, campaign).digest)
    assert shelf.items(campaign).count() == count


def test_a_step_makes_as_many_queries_with_500_skills_as_with_50(table):
    persona, counts = table.draft(table.ana), []
    step, buy = persona.url("step", "skills"), persona.url("edit", "skills", "buy")
    for rank, skills in enumerate((50, 500), 1):
        fill_skills_to(table, skills)
        with CaptureQueriesContext(connection) as queries:
            table.ana.read(step)
            table.ana.do(buy, trait="skill|swords", to=rank)
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_long_shelf_is_searched_and_what_is_bought_stays_listed(table):
    fill_skills_to(table, 500)
    persona = table.draft(table.ana)
    path = persona.url("step", "skills")
    assert "Search to see the other 450 skills" in table.ana.read(path)
    assert "Swords" not in table.ana.read(path)
    assert "Swords" in table.ana.read(path, search="SWO")
    table.edit(table.ana, persona, "buy", trait="skill|swords", to=1)
    assert "Raise Swords" in table.ana.get(path).content.decode()


def test_buying_moves_no_row(table):
    persona = table.draft(table.ana, heritage="merochasan")

    def rows(step):
        return re.findall(r'<li id="(.+?)"', table.ana.get(persona.url("step", step)).content.decode())

    before = rows("skills"), rows("aspects")
    table.edit(table.ana, persona, "type-in", skills="Swords 2; Dodge 1; Merochas Lore 1", aspects="Debt 1")
    assert (rows("skills"), rows("aspects")) == before
