"""Telling secrets, passing them on and taking them back."""

import pytest

from journal.models import Learning
from tests.support.journal import edit, editor, take_back, tell, telling, write
from tests.support.people import fresh, text_of

TEXT = """The mill turns.

> [!secret] The heir lives

It is old. %% Qwillow %%

> [!secret] The well is poisoned"""


@pytest.fixture
def mill(table):
    table.seat_party()
    table.open_session()
    return write(table.guide, "The mill", text=TEXT)


def knows(person, note, words="heir lives"):
    """By every way that there is to read it, which must agree."""
    url = note.campaign.url
    pages = (note.url("journal-note"), url("known-secrets"), url("table"), url("log"))
    answers = {words in text_of(person.get(path)) for path in pages}
    answers.add("The mill" in person.read(url("journal"), search=words))
    assert len(answers) == 1
    return answers.pop()


def test_a_secret_told_to_one_persona_arrives_as_a_card_and_stays_on_the_page(table, mill):
    revision = table.campaign.revision
    tell(table.guide, mill, "heir", table.ilse)
    assert "The heir lives Marta told Ilse" in table.ana.read(table.url("catch-up"), after=revision)
    assert (knows(table.ana, mill), knows(table.ben, mill), knows(table.ana, mill, "poisoned")) == (
        True,
        False,
        False,
    )
    for person in (table.guide, table.ana):
        assert "Ilse learned this in Session 1." in person.read(mill.url("journal-note"))


def test_a_secret_told_to_the_table_reaches_spectators_too(table, mill):
    table.guide.do(table.url("set-role", table.ben.seat.pk), role="spectator")
    tell(table.guide, mill, "poisoned", table.bran)
    tell(table.guide, mill, "heir")
    assert knows(table.ben, mill)
    assert "poisoned" not in table.ben.read(mill.url("journal-note"))


def test_rewording_and_moving_a_secret_keeps_who_knows_it(table, mill):
    tell(table.guide, mill, "heir", table.ilse)
    turns, heir, old, well = editor(table.guide, mill)["text"].split("\n\n")
    moved = [
        turns,
        "> [!secret] The miller is a spy",
        old,
        well,
        heir.replace("The heir lives", "She is alive"),
    ]
    edit(table.guide, mill, text="\n\n".join(moved))
    page = table.ana.read(mill.url("journal-note"))
    assert [words in page for words in ("She is alive", "spy", "poisoned")] == [True, False, False]


def test_a_secret_that_was_reworded_since_the_page_was_drawn_is_not_told(table, mill):
    path, form = telling(mill, "heir")
    edit(table.guide, mill, text=fresh(mill).text.replace("lives", "is the Duke"))
    assert "reworded" in table.guide.refused(path, **form)


def test_telling_twice_tells_once(table, mill):
    for _ in range(2):
        tell(table.guide, mill, "heir", table.ilse)
    assert table.campaign.entries.filter(kind="secret").count() == Learning.objects.count() == 1


@pytest.mark.parametrize("how", ["page", "undo"])
def test_a_secret_is_taken_back(table, mill, how):
    learning = tell(table.guide, mill, "heir", table.ilse)
    revision = table.campaign.revision
    if how == "page":
        take_back(table.guide, learning)
    else:
        table.guide.do(table.url("undo"), number=learning.telling.number)
    assert not knows(table.ana, mill)
    assert (
        f'data-number="{learning.card.number}" hidden'
        in table.ana.get(table.url("catch-up"), after=revision).text
    )


def test_a_player_passes_on_what_she_knows_and_nothing_else(table, mill):
    path, form = telling(mill, "heir", table.bran)
    table.ana.refused(path, **form)
    tell(table.guide, mill, "heir", table.ilse)
    tell(table.ana, mill, "heir", table.bran)
    assert knows(table.ben, mill)
    assert "Bran learned this in Session 1, from Ilse." in table.guide.read(mill.url("journal-note"))
    assert table.guide.read(table.url("table")).count("Ilse told Bran") == 1


def test_passing_on_does_not_show_who_knew_already(table, mill):
    tell(table.guide, mill, "heir", table.ilse)
    before = table.ana.read(mill.url("journal-note"))
    tell(table.guide, mill, "heir", table.bran)
    assert table.ana.read(mill.url("journal-note")) == before
    assert tell(table.ana, mill, "heir", table.bran).source


def test_taking_a_secret_back_takes_it_from_all_who_had_it_that_way(table, mill):
    learning = tell(table.guide, mill, "heir", table.ilse)
    tell(table.ana, mill, "heir", table.bran)
    assert "passed on since" in table.guide.refused(table.url("undo"), number=learning.telling.number)
    assert "whoever told it" in table.ana.refused(
        mill.url("take-secret-back", learning.secret.key), learning=learning.pk
    )
    take_back(table.guide, learning)
    assert (knows(table.ana, mill), knows(table.ben, mill)) == (False, False)


def test_a_player_takes_her_telling_from_those_it_reached_since(table, mill):
    tell(table.guide, mill, "heir", table.ilse)
    passed_on = tell(table.ana, mill, "heir", table.bran)
    tell(table.ben, mill, "heir")
    take_back(table.ana, passed_on)
    assert (knows(table.ana, mill), knows(table.ben, mill)) == (True, False)


def test_a_secret_of_a_hidden_page_is_told_without_the_page(table, mill):
    edit(table.guide, mill, readers="guides")
    tell(table.guide, mill, "heir", table.ilse)
    for name in ("table", "known-secrets"):
        page = table.ana.read(table.url(name))
        assert ("heir lives" in page, "mill" in page) == (True, False)
    assert table.ana.get(mill.url("journal-note")).status_code == 404
    tell(table.ana, mill, "heir", table.bran)
    assert "heir lives" in table.ben.read(table.url("known-secrets"))


def test_what_a_persona_knows_goes_with_it_to_another_player(table, mill):
    tell(table.guide, mill, "heir", table.ilse)
    table.guide.do(table.ilse.url("hand-over"), heir=table.ben.seat.pk)
    assert ["heir lives" in each.read(mill.url("journal-note")) for each in (table.ana, table.ben)] == [
        False,
        True,
    ]


def test_the_guide_sees_a_page_as_one_persona_knows_it(table, mill):
    other = table.playing(table.ana, "Odo")
    write(table.guide, "The lair", "guides", "Under [[The mill]]")
    tell(table.guide, mill, "heir", table.ilse)
    pages = [table.guide.read(mill.url("journal-note"), persona=each.pk) for each in (table.ilse, other)]
    assert ["heir lives" in page for page in pages] == [True, False]
    assert not [words for words in ("poisoned", "Qwillow", "The lair") if words in pages[0]]
    assert "heir lives" not in table.ben.read(mill.url("journal-note"), persona=table.ilse.pk)


def test_a_player_edits_around_secrets_that_she_is_never_sent(table, mill):
    tell(table.guide, mill, "heir", table.ilse)
    opened = editor(table.ana, mill)
    assert opened["text"] == "The mill turns.\n\nIt is old."
    edit(table.guide, mill, text=fresh(mill).text.replace("poisoned", "dry"))
    table.ana.do(mill.url("edit-note"), **opened | {"text": "The mill creaks.\n\nIt is old."})
    assert fresh(mill).text == mill.text.replace("turns", "creaks").replace("poisoned", "dry")
    clash = table.ben.do(mill.url("edit-note"), **opened | {"text": "Mine"}).text
    assert ("creaks" in clash, "heir" in clash, "Qwillow" in clash) == (True, False, False)


def test_a_player_cannot_take_a_secret_by_typing_its_key(table, mill):
    key = tell(table.guide, mill, "heir", table.ilse).secret.key
    edit(table.ben, mill, text=f"> [!secret|{key}] Mine")
    assert "heir" not in table.ben.read(mill.url("journal-note"))
    assert ["heir" in (page := table.ana.read(mill.url("journal-note"))), "Mine" in page] == [True, False]


def test_a_players_own_secret_is_hers_and_the_guides(table, mill):
    edit(table.ana, mill, text="The mill turns.\n\n> [!secret] I stole it\n\nIt is old. %% I lied %%")
    for person, reads in ((table.ana, True), (table.guide, True), (table.ben, False)):
        for words in ("I stole it", "I lied"):
            assert (words in person.read(mill.url("journal-note"))) == reads
            assert ("The mill" in person.read(table.url("journal"), search=words)) == reads
    assert "I lied" in editor(table.ana, mill)["text"]
    tell(table.ana, mill, "stole", table.bran)
    assert "I stole it" in table.ben.read(mill.url("journal-note"))


def test_the_guides_secret_on_a_players_page_never_becomes_hers(table):
    diary = write(table.ana, "Diary", "guides", "Dear diary")
    edit(table.guide, diary, text="Dear diary %% Zyxxo %%")
    edit(table.ana, diary, readers="private", text="Dear diary %% Mine %%")
    assert fresh(diary).text == "Dear diary %% Mine %%"
    assert "Zyxxo" not in table.ana.read(diary.url("note-history"))
    assert "Zyxxo" in table.guide.read(table.campaign.notes.get(title="On Diary").url("journal-note"))


def test_secrets_stay_with_the_guides_chair_but_those_of_a_private_page_with_their_writer(table, mill):
    own = write(table.guide, "Mine", "guides", "> [!secret] Zyxxo\n\n%% Qwillow %%")
    edit(table.guide, own, readers="private")
    given = write(table.guide, "Given", "private", "Open %% Qwillow %%")
    table.guide.do(given.url("reveal-note"))
    table.guide.do(table.url("set-role", table.ana.seat.pk), role="guide")
    table.ana.do(table.url("set-role", table.guide.seat.pk), role="player")
    assert ["heir lives" in each.read(mill.url("journal-note")) for each in (table.guide, table.ana)] == [
        False,
        True,
    ]
    assert "Zyxxo Qwillow" in table.guide.read(own.url("journal-note"))
    assert "Qwillow" not in table.guide.read(given.url("journal-note"))


def test_names_that_every_reader_sees_cannot_hold_a_comment(table):
    for field in ("title", "aliases", "tags", "caption"):
        assert "Keep secrets" in table.guide.refused(
            table.url("new-note"), **{"title": "T", field: "A %%B%%"}
        )


def test_a_secret_that_an_empty_line_has_emptied_is_not_saved(table):
    assert "secret is empty" in table.guide.refused(
        table.url("new-note"), title="T", text="> [!secret]\n\n> Zyxxo"
    )


@pytest.mark.parametrize("how", ["cut", "deleted"])
def test_a_secret_that_has_left_its_page_can_still_be_taken_back(table, mill, how):
    learning = tell(table.guide, mill, "heir", table.ilse)
    tell(table.ana, mill, "heir", table.bran)
    path, form = telling(mill, "heir")
    edit(table.guide, mill, text="") if how == "cut" else table.guide.do(mill.url("delete-note"))
    assert "no longer there" in table.guide.refused(path, **form)
    assert "The heir lives It is no longer on a page" in table.guide.read(table.url("known-secrets"))
    assert "heir" not in table.ben.read(table.url("known-secrets"))
    take_back(table.guide, learning)
    assert "heir" not in table.ben.read(table.url("table"))


def test_an_author_cannot_delete_another_players_secret_with_her_page(table):
    purse = write(table.ana, "Purse", text="Rope")
    edit(table.ben, purse, text="Rope %% I took some %%")
    assert "Others have written" in table.ana.refused(purse.url("delete-note"))
