import html
import re

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from markupsafe import Markup

from campaigns.acts import fresh_key
from campaigns.card_views import render_card
from campaigns.cards import page_of
from campaigns.founding import found_campaign
from campaigns.models import Entry
from geoza_site.demo import add_sample_campaigns
from history import index, log_csv, search
from history.models import SearchRow
from rolls import talk
from rulebook.geoza import Degree
from tests.history.reading import csv_rows, found, note
from tests.support.copying import built_once
from tests.support.geoza import ROLL_A


def test_words_are_found_whatever_their_case_accent_order_or_script(table):
    eowyn, bell, dragon = (
        note(table, text) for text in ("Éowyn’s 100% sword", "The ДРЕВНИЙ bell", "赤い龍が来た")
    )
    searches = {"SWORD eowyn's": [eowyn], "древний": [bell], "龍": [dragon], "%": [eowyn], "“bell”": [bell]}
    assert {words: found(table, table.ben, q=words) for words in searches} == searches
    assert found(table, table.ben, q="sword bell") == found(table, table.ben, q="_") == []
    assert "Try fewer words" in table.ben.read(table.url("log"), q="xyzzy")


def test_each_filter_narrows_the_log(table):
    ilse, bran, ben = table.ilse, table.bran, table.ben
    before = table.roll(table.ana, ilse, **ROLL_A).number
    table.open_session()
    hers = table.roll(table.ana, ilse, **ROLL_A).number
    his = table.roll(ben, bran, test="Coordination", difficulty=4, faces="2 3 9").number
    table.award(bran, "xp", 2)
    award = table.newest("award").number
    assert found(table, ben, kind="roll") == [his, hers, before]
    assert found(table, ben, kind="roll", session=0) == [before]
    assert found(table, ben, persona=bran.pk, session=1) == [award, his]
    assert found(table, ben, skill="Dodge") == [hers, before]
    assert found(table, ben, result=int(Degree.SUPERIOR_SUCCESS)) == [his]
    assert found(table, ben, q="ilse", session=1, persona=ilse.pk, skill="Dodge", result=4) == [hers]


def test_a_card_is_found_as_it_stands_now(table):
    table.open_session()
    roll = table.roll(table.ana, table.ilse, **ROLL_A)

    def degrees():
        return [degree for degree in Degree if found(table, table.ben, result=int(degree))]

    assert degrees() == [Degree.MARGINAL_FAILURE]
    table.ana.do(table.spend_path(roll), points=1, already_spent=0)
    table.ana.do(table.url("geoza-story", roll.number), story="A gull cried")
    assert degrees() == [Degree.MARGINAL_SUCCESS]
    assert found(table, table.ben, q="gull dodge", kind="spend") == [roll.number]
    table.guide.do(table.url("void", roll.number))
    assert degrees() == []
    assert found(table, table.ben, kind="void") == [roll.number]


def test_a_called_roll_is_found_by_itself_and_never_twice(table):
    party = [table.ilse.pk, table.bran.pk]
    table.guide.do(table.url("call"), persona_ids=party, choice="skill|dodge", difficulty=7, results=0)
    call = table.newest("call").number
    table.ana.do(table.url("answer", call, table.ilse.pk))
    table.ben.do(table.url("answer", call, table.bran.pk))
    assert found(table, table.ben, persona=table.ilse.pk, kind="roll") == [call + 1]
    assert sorted(found(table, table.ben, q="dodge")) == [call, call + 1, call + 2]


def test_pages_keep_their_place_as_the_log_grows(table, monkeypatch):
    monkeypatch.setattr(search, "CARDS_A_PAGE", 2)
    first, second, third, fourth, fifth = (note(table, f"Clue {number}") for number in range(5))

    def follow(path, relation):
        link = re.search(rf'rel="{relation}" href="([^"]+)"', table.ben.client.get(path).text)
        return link and table.url("log") + html.unescape(link[1])

    def cards(path):
        return [int(number) for number in re.findall(r'id="card-(\d+)"', table.ben.client.get(path).text)]

    older = follow(table.url("log") + "?q=clue", "next")
    note(table, "A late clue")
    assert cards(older) == [third, second]
    assert cards(follow(older, "prev")) == [fifth, fourth]
    assert cards(last := follow(older, "next")) == [first]
    assert follow(last, "next") is None
    assert cards(table.url("log") + f"?after={2**31 - 1}") == []


@pytest.mark.parametrize(
    "query", [{"session": "x"}, {"result": -1}, {"q": "x" * 81}, {"q": "\0"}, {"before": 2**40}]
)
def test_a_bad_search_is_refused(table, query):
    assert {table.ana.get(table.url(name), **query).status_code for name in ("log", "log-csv", "dice")} == {
        422
    }


def test_a_search_asks_no_more_of_a_longer_log(table):
    def queries():
        for _ in range(10):
            table.roll(table.ana, table.ilse, **ROLL_A)
        found(table, table.ben)
        with CaptureQueriesContext(connection) as asked:
            found(table, table.ben, q="dodge")
        return len(asked)

    assert queries() == queries()


def test_the_csv_has_each_entry_once_with_its_roll_as_it_stands(table, monkeypatch):
    monkeypatch.setattr(log_csv, "BATCH", 2)
    table.open_session()
    roll, void = (table.roll(table.ana, table.ilse, **ROLL_A) for _ in range(2))
    for each in (roll, void):
        table.ana.do(table.spend_path(each), points=1, already_spent=0)
    table.guide.do(table.url("void", void.number))
    rows = {int(row["Number"]): row for row in csv_rows(table, table.ben)}
    assert sorted(rows) == sorted(
        table.campaign.entries.filter(on_table=True).values_list("number", flat=True)
    )
    expected = {
        "Session": "1",
        "By": "Ana",
        "Who": "Ilse",
        "Test": "Dodge",
        "Difficulty": "9",
        "Dice": "[2 3 5]",
    }
    assert rows[roll.number].items() >= (expected | {"Final result": "Marginal Success", "Void": ""}).items()
    assert rows[void.number].items() >= (expected | {"Final result": "", "Void": "yes"}).items()
    spends = [(row["Kind"], row["Void"]) for row in csv_rows(table, table.ben, kind="spend")]
    assert spends == [("test", ""), ("spend", ""), ("test", "yes"), ("spend", "yes"), ("void", "")]


def test_what_users_wrote_stays_text_in_the_csv(table):
    for text in ("=1+1", "@SUM(A1)", "-2", 'Ünï, "quoted"; 龍'):
        note(table, text)
    texts = [row["Text"] for row in csv_rows(table, table.ben, kind="note")]
    assert texts == ["'=1+1", "'@SUM(A1)", "'-2", 'Ünï, "quoted"; 龍']


def test_gieden_is_searched_by_its_own_results(gieden_table):
    table = gieden_table
    attack = table.attack(table.ana, table.terrence, table.mage, "6 7 2")
    table.roll(table.ana, table.terrence, test="skill|dodge", faces="1 2 3")
    table.start(table.terrence)
    assert found(table, table.ben, result=2) == found(table, table.ben, kind="attack") == [attack.number]
    assert [row["Final result"] for row in csv_rows(table, table.ben, kind="attack")] == ["2 successes"]
    assert len(csv_rows(table, table.ben, kind="roll")) == 3


def _texts_in(value):
    if isinstance(value, dict | list):
        return [
            text
            for each in (value.values() if isinstance(value, dict) else value)
            for text in _texts_in(each)
        ]
    return [value] if isinstance(value, str) and value[:1].isupper() else []


def test_a_card_is_found_by_every_name_and_typed_word_that_it_shows(db):
    for campaign in built_once(add_sample_campaigns):
        seat = campaign.seats.filter(role="player").first()
        seen = SearchRow.objects.visible_to(seat)
        for card in page_of(Entry.objects.visible_to(seat), seat, size=1000).cards:
            shown, parts = Markup(render_card(card, seat)).striptags(), [part.entry for part in card.walk()]
            for text in {text for part in parts for text in _texts_in(part.data) if text in shown}:
                assert seen.filter(search.matching(text), entry__in=parts).exists(), (text, shown)


def test_a_specialization_is_found(table):
    hero = table.draft(table.ana, "Hero")
    table.edit(table.ana, hero, "buy", trait="skill|dodge", to=2)
    table.edit(table.ana, hero, "buy", trait="specialization|dodge", specialty="Rooftops", to=1)
    table.ana.do(hero.url("finish"))
    roll = table.roll(table.ana, hero, test="skill|dodge", specialization="Rooftops")
    assert found(table, table.ben, q="rooftops") == [roll.number]


def test_an_unanswered_call_is_found_by_its_skill_but_not_by_a_hidden_sides(table):
    table.guide.do(table.url("new-npc"), name="Duke", count=1, ratings="Guile 5")
    sides = {"first": table.ilse.pk, "second": table.campaign.personas.get(name="Duke").pk}
    tests = {"first_choice": "skill|dodge", "second_choice": "skill|guile"}
    table.guide.do(table.url("oppose"), **sides, **tests, difficulty=7, results=0)
    assert found(table, table.ben, skill="Dodge") == [table.newest("call").number]
    assert found(table, table.ben, skill="Guile") == found(table, table.ben, q="guile") == []
    assert found(table, table.ben, q="duke") == []
    assert "Guile" not in table.ben.read(table.url("log"))


def test_migrating_fills_the_table_even_after_a_try_that_was_cut_short(table, monkeypatch):
    monkeypatch.setattr(index, "CARDS_AT_A_TIME", 2)
    clues = [note(table, f"Clue {number}") for number in range(5)]
    SearchRow.objects.filter(number__lt=clues[2]).delete()
    call_command("migrate", verbosity=0)
    assert found(table, table.ben, q="clue") == clues[::-1]
    with CaptureQueriesContext(connection) as asked:
        index.index_missing()
    assert len(asked) == 1


def test_a_name_inside_a_kinds_label_finds_nothing(table):
    table.award(table.bran, "xp", 2)
    assert found(table, table.ben, q="ward") == []


def test_an_entry_of_no_known_kind_is_found_and_shown_by_its_text(table):
    omen = note(table, "A red sky")
    table.campaign.entries.filter(number=omen).update(kind="omen")
    SearchRow.objects.all().delete()
    call_command("migrate", verbosity=0)
    assert found(table, table.ben, q="red sky") == [omen]
    assert "A red sky" in table.ben.read(table.url("table"))


def test_one_spoiled_log_does_not_stop_the_others_being_indexed(table, caplog):
    spoiled = found_campaign(table.guide.user, "Edited by hand", table.campaign.game)
    talk.add_note(spoiled, fresh_key(), "A red sky")
    spoiled.campaign.entries.filter(kind="note").update(data={"who": []})
    clue = note(table, "A clue")
    SearchRow.objects.all().delete()
    call_command("migrate", verbosity=0)
    assert found(table, table.ben, q="clue") == [clue]
    assert "Edited by hand" in caplog.text
