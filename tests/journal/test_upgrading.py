"""Notes from before there were secrets."""

from django.utils import timezone

from campaigns.models import Note
from journal.upgrading import bring_in_all
from tests.support.journal import edit, editor
from tests.support.scene import picture


def old_note(table, person, **fields):
    by = {"author": person.seat, "is_by_guide": person.seat.is_guide, "edited_at": timezone.now()}
    return Note.objects.create(campaign=table.campaign, readers="shared", **by, **fields)


def test_an_old_note_keeps_its_words_for_its_author_and_gains_a_history_and_links(table):
    text = "See [[Mill]]. <!-- Qwillow -->"
    anas, mill = (
        old_note(table, table.ana, title="Road", text=text),
        old_note(table, table.guide, title="Mill"),
    )
    for _ in range(2):
        bring_in_all()
    assert editor(table.ana, anas)["text"] == text
    assert "Qwillow" not in table.ben.read(anas.url("journal-note"))
    assert "What points here Road" in table.ben.read(mill.url("journal-note"))
    edit(table.ben, anas, text="")
    table.ana.do(anas.url("restore-version", anas.versions.earliest("pk").pk))
    assert editor(table.ana, anas)["text"] == text


def test_personas_from_before_get_their_pages(table):
    table.seat_party()
    Note.objects.all().delete()
    bring_in_all()
    assert "People B Bran I Ilse" in table.ben.read(table.url("journal"))


def test_an_upgrade_shows_players_only_the_npcs_that_they_have_met_and_no_portrait(table):
    for name in ("Wolf", "Waiting", "Pictured"):
        table.guide.do(table.url("new-npc"), name=name, count=1, ratings="Coordination 3", shown="on")
    wolf, _, pictured = table.campaign.personas.order_by("pk")
    table.guide.do(pictured.url("change-portrait"), portrait=picture())
    for npc in (wolf, pictured):
        table.roll(table.guide, npc, test="Coordination")
    Note.objects.all().delete()
    bring_in_all()
    assert dict(Note.objects.values_list("title", "readers")) == {
        "Wolf": "shared",
        "Waiting": "guides",
        "Pictured": "guides",
    }
