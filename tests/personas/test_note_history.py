"""Earlier versions of a persona's notes: what they cost, who reads them, and bringing them back."""

import json
from random import Random
from urllib.parse import urlsplit

import pytest

from campaigns.models import Campaign
from tests.support.paper import return_address
from tests.support.people import fresh
from tests.transfer.files import downloaded, import_campaign
from toolkit.text import digest_of

BRING_BACK = "Bring back the earlier text"


def write(table, person, text, field="private_notes"):
    """Returns the entry that it logged."""
    opened = digest_of(getattr(fresh(table.ilse), field))
    person.do(table.ilse.url("notes"), field=field, text=text, opened_digest=opened)
    return table.campaign.entries.latest("number")


def write_as_released(table, person, text):
    """As version 0.2.0 logged it."""
    before, entry = fresh(table.ilse).private_notes, write(table, person, text)
    entry.kind, entry.data = "sheet", {"persona": table.ilse.pk, "changes": [["Private notes", before, text]]}
    entry.save()
    return entry


@pytest.mark.parametrize("save", [write, write_as_released])
def test_a_new_player_gets_the_notes_as_they_stand_and_no_earlier_words(table, save):
    ilse, ana, ben = table.ilse, table.ana, table.ben
    history, pencil = ilse.url("history"), urlsplit(return_address(ana, ilse)).path
    save(table, ana, "Qwillow")
    erased = save(table, ana, "")
    assert "Qwillow" in ana.read(history)
    table.guide.do(ilse.url("hand-over"), heir=ben.seat.pk)
    assert "Qwillow" not in ben.read(history) + ben.read(pencil)
    assert BRING_BACK not in ben.read(history)
    assert "that you can read" in ben.refused(ilse.url("restore-note", erased.number))
    assert "Qwillow" in table.guide.read(history)

    save(table, ben, "Zyxxo")
    save(table, ben, "")
    table.guide.do(ilse.url("hand-over"), heir=ana.seat.pk)
    assert "Zyxxo" not in ana.read(history)
    ana.do(ilse.url("restore-note", erased.number))
    assert fresh(ilse).private_notes == "Qwillow"


def prose(random, words):
    return " ".join(
        random.choices(["salt", "road", "the", "Duke", "owes", "🎲", "ночь", "a\n"], k=words)
    ).strip()


def test_the_log_grows_by_what_is_typed_even_at_both_ends_of_a_long_note(table):
    text = prose(Random(1), 5000)
    first = write(table, table.ana, text)
    for number in range(10):
        write(table, table.ana, text := f"Top {number}. {text} End {number}.")
    logged = table.campaign.entries.filter(number__gt=first.number).values_list("data", flat=True)
    assert len(json.dumps(list(logged))) < 10 * 150


def test_every_version_can_be_brought_back_and_that_loses_nothing(table):
    random, ilse = Random(2), table.ilse
    first = prose(random, 400)
    texts = [first, f"{first[:300]}x{first[900:]} more", "", prose(random, 300), "a", prose(random, 50)]
    entries = [write_as_released(table, table.ana, text) for text in texts[:2]]
    for text in texts[2:]:
        entries.append(write(table, table.ana, text))
        write(table, table.ana, prose(random, 9), "gear")
    assert BRING_BACK in table.ana.read(ilse.url("history"))
    for entry, before in zip(entries, ["", *texts], strict=False):
        table.ana.do(ilse.url("restore-note", entry.number))
        assert fresh(ilse).private_notes == before
    table.ana.do(ilse.url("restore-note", entries[-1].number + 2))
    assert fresh(ilse).private_notes == texts[-1]


def test_an_emptied_note_comes_back_after_an_export_and_import(table):
    write(table, table.ana, "She is the heir")
    erased = write(table, table.ana, "")
    campaign = import_campaign(table.outsider, downloaded(table.guide, table.url("export-campaign")))
    ilse = campaign.personas.get()
    table.outsider.do(ilse.url("restore-note", erased.number))
    assert fresh(ilse).private_notes == "She is the heir"


@pytest.mark.parametrize("edits", [[], [[-9, "", "x"]], [[0, "", "Never typed"]]])
def test_edits_that_do_not_fit_are_refused_and_break_no_page(table, edits):
    first, second = write(table, table.ana, "One"), write(table, table.ana, "Two")
    second.data["edits"] = edits
    second.save()
    assert "One" in table.ana.read(table.ilse.url("history"))
    assert "cannot be put together" in table.ana.refused(table.ilse.url("restore-note", first.number))


def test_an_archived_campaign_shows_what_was_removed_but_offers_nothing(table):
    write(table, table.ana, "Qwillow")
    write(table, table.ana, "")
    Campaign.objects.update(archived=True)
    page = table.ana.read(table.ilse.url("history"))
    assert ("removed Qwillow" in page, BRING_BACK in page) == (True, False)
