from tests.history.reading import publish
from tests.support.geoza import ROLL_A
from tests.support.journal import edit, tell, write


def test_a_player_who_was_away_is_told_what_they_missed(table):
    table.seat_party()
    old = write(table.guide, "Old page", text="Open")
    table.open_session()
    table.roll(table.ana, table.ilse, **ROLL_A)
    mill = write(table.guide, "Harrow Mill", text="> [!secret] The heir lives\n\n> [!secret] Zyxxo")
    write(table.guide, "Qwillow", "guides")
    edit(table.guide, old, text="Open %% Qwillow %%")
    tell(table.guide, mill, "heir")
    tell(table.guide, mill, "Zyxxo", table.ilse)
    table.end_session()
    publish(table, "We won.")

    homes = [each.read(table.url("campaign-home")) for each in (table.ben, table.ana, table.guide)]
    assert ["What you missed in Session 1" in home for home in homes] == [True, False, False]
    page = table.ben.read(table.url("missed", 1))
    assert "We won. New in the journal Harrow Mill Secrets" in page
    assert ("The heir lives" in page, "Zyxxo" in page, "Qwillow" in page) == (True, False, False)

    table.open_session()
    table.ben.do(table.url("table-note"), text="I am back")
    table.end_session()
    assert "What you missed" not in table.ben.read(table.url("campaign-home"))
