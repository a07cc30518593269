import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns import feed
from campaigns.acts import fresh_key
from campaigns.cards import PAGE
from personas import lifecycle
from rolls.views.table import LONGEST_CATCH_UP
from tests.support.geoza import ROLL_A
from tests.support.gieden import GiedenTable
from tests.support.people import text_of


def card_numbers(response):
    return sorted(map(int, re.findall(r'id="card-(\d+)"', response.content.decode())))


def test_catching_up_brings_new_cards_and_changed_older_ones(table):
    table.open_session()
    older, untouched = (table.roll(table.ana, table.ilse, **ROLL_A) for _ in range(2))
    newer = table.roll(table.ana, table.ilse, **ROLL_A)
    table.ana.do(table.spend_path(older), points=1, already_spent=0)
    response = table.ben.get(table.url("catch-up"), after=untouched.number)
    assert card_numbers(response) == [older.number, newer.number]
    assert "Myth 2 /3" in text_of(response)


def test_a_table_that_is_up_to_date_is_sent_only_the_revision(table):
    revision = table.campaign.revision
    assert (
        table.ben.get(table.url("catch-up"), after=revision).content.decode()
        == f'<div data-revision="{revision}"></div>'
    )


def test_a_table_far_behind_or_ahead_starts_afresh(table):
    for _ in range(LONGEST_CATCH_UP + 1):
        table.ana.do(table.url("table-note"), text="Word")
    for after in (1, table.campaign.revision + 5):
        response = table.ben.get(table.url("catch-up"), after=after)
        assert (b"data-afresh" in response.content, len(card_numbers(response))) == (True, PAGE)


def test_an_act_stands_when_the_live_feed_is_down(table, monkeypatch):
    async def down(*_):
        raise ConnectionError

    ilse = table.ilse
    monkeypatch.setattr("campaigns.feed._send", down)
    assert "Marginal Failure" in text_of(table.ana.do(ilse.url("geoza-roll"), **ROLL_A))


def queries(request):
    request()
    with CaptureQueriesContext(connection) as captured:
        assert request().status_code == 200
    return len([query for query in captured if "SAVEPOINT" not in query["sql"]])


@pytest.mark.parametrize("who", ["guide", "ana"])
def test_queries_do_not_grow_with_the_log_the_party_or_the_npcs(table, who):
    person = getattr(table, who)

    def counts():
        return {
            "table": queries(lambda: person.get(table.url("table"), compare="skill|dodge")),
            "catch-up": queries(lambda: person.get(table.url("catch-up"), after=1)),
            "personas": queries(lambda: person.get(table.url("personas"))),
            "roll": queries(lambda: person.post(table.ilse.url("geoza-roll"), **ROLL_A)),
        }

    def grow():
        persona = table.playing(table.ben, "Another")
        table.guide.do(table.url("new-npc"), name="Bandit", count=5)
        table.guide.do(table.url("call"), persona_ids=[persona.pk], choice="Aura", difficulty=7, results=0)
        table.ben.do(table.url("answer", table.newest("call").number, persona.pk))
        table.ben.do(table.spend_path(table.roll(table.ben, persona, **ROLL_A)), points=1, already_spent=0)

    assert table.ilse.points
    table.open_session()
    grow()
    before = counts()
    for _ in range(3):
        grow()
    assert counts() == before
    assert max(before.values()) <= 12


def test_a_guide_who_has_chosen_nobody_is_shown_the_next_npc_to_act(db):
    table = GiedenTable()
    table.start(table.terrence)
    first = table.opponent("Hound", initiative=30)
    table.opponent("Rat", initiative=0)

    def shown(person, **query):
        page = person.get(table.url("catch-up"), after=1, **query).content.decode()
        return text_of(re.search(r'id="sheet-title">(.*?)</h2>', page)[1])

    assert shown(table.guide) == "Hound"
    table.guide.do(first.url("fighter-done"))
    assert shown(table.guide) == "Rat"
    assert shown(table.guide, persona=first.pk) == "Hound"
    assert shown(table.ben) == "Your character"


def test_acts_that_change_a_pane_have_every_table_fetch_it(db):
    table = GiedenTable()
    table.ana.do(
        table.terrence.url("gieden-attack"), test="skill|fistfight", target=table.mage.pk, secrecy="private"
    )
    revealed = table.ana.do(table.url("reveal", table.newest("attack").number))
    assert revealed.content.startswith(b"<div data-cards-after=")
    for act, argument in ((lifecycle.begin, "Pell"), (lifecycle.copy, table.terrence.pk)):
        assert act(table.ana.seat, fresh_key(), argument).update == feed.nudge(table.campaign.revision)
