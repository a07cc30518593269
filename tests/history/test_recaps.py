from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.models import Entry
from printing.sheet_qr_codes import Stamp
from tests.history.reading import draft_of, note, publish
from tests.support.geoza import ROLL_A
from tests.support.people import text_of
from toolkit.markdown import as_html
from toolkit.text import digest_of


def test_the_draft_tells_the_evening(table):
    ilse, ana, url = table.ilse, table.ana, table.url
    table.open_session()
    table.roll(ana, ilse, test="skill|dodge", difficulty=7, faces="2 3 5")
    table.guide.do(url("table-note"), text="The bridge gives way.")
    table.roll(ana, ilse, test="skill|dodge", difficulty=18, faces="2 3 1")
    roll = table.roll(ana, ilse, **ROLL_A)
    ana.do(table.spend_path(roll), points=2, already_spent=0)
    ana.do(url("geoza-story", roll.number), story="A gull cried")
    table.award(ilse, "xp", 9)
    table.award(ilse, "xp", 1)
    table.guide.do(url("undo"), number=table.newest("award").number)
    ana.do(ilse.url("advancement"), trait="skill|dodge")
    ana.do(ilse.url("advancement"), trait="skill|dodge")
    ana.do(ilse.url("advancement"), undo=1)
    table.end_session()
    assert draft_of(table).split("\n\n") == [
        "The bridge gives way. **Ilse**'s Dodge ends in a Catastrophic Failure."
        " It takes 2 Myth Points to save **Ilse**'s Dodge: *“A gull cried”*",
        "## Myth",
        "- **Ilse** spends 2 Myth Points, on Dodge.",
        "## Awards",
        "- Ilse gains 9 XP.",
        "## Advances",
        "- **Ilse** spends 2 XP: Dodge skill 3 → 4.",
        "With **Ilse**. At the table: Marta and Ana.",
    ]


def test_each_scene_is_a_paragraph_and_everyone_has_a_moment(table):
    ilse, bran = table.ilse, table.bran
    table.open_session()
    note(table, "An ambush", table.guide)
    table.roll(table.ben, bran, test="skill|dodge", difficulty=1, faces="9 9 9")
    note(table, "Who has the crisps?")
    for scene in ("The road is quiet.", "The gate!"):
        note(table, scene, table.guide)
    for _ in range(9):
        table.roll(table.ana, ilse, test="skill|dodge", difficulty=1, faces="9 9 9")
    table.roll(table.ben, bran, test="skill|dodge", difficulty=7, faces="2 3 5")
    table.end_session()
    table.campaign.sessions.get().attendees.clear()
    ambush, gate, _ = draft_of(table).split("\n\n")
    assert (ambush.startswith("An ambush. "), "**Bran**" in ambush, "crisps" in ambush) == (True, True, False)
    assert (gate.startswith("The road is quiet. The gate! "), "Bran" in gate) == (True, False)


def test_pencil_marks_are_told_with_the_session_that_they_follow(table):
    def mark(**marks):
        path = table.ilse.url("pencil", Stamp.now(table.ilse, table.guide.seat))
        table.guide.do(path, **marks)

    assert table.ilse
    table.open_session()
    table.end_session()
    mark(spent=2, xp=3)
    table.open_session()
    mark(spent=1)
    table.guide.do(table.url("undo"), number=table.newest("pencil").number)
    assert "## On paper\n\n- **Ilse**. Myth Points spent: 2; XP awarded: 3." in draft_of(table, 1)
    assert "On paper" not in draft_of(table, 2)


def test_a_draft_keeps_to_12_queries_and_reads_no_more_of_a_longer_session(table, monkeypatch):
    made = []
    load = Entry.from_db
    monkeypatch.setattr(Entry, "from_db", lambda *row: made.append(row) or load(*row))
    table.open_session()
    table.award(table.ilse, "xp", 9)
    table.ana.do(table.ilse.url("advancement"), trait="skill|dodge")

    def cost():
        for _ in range(8):
            roll = table.roll(table.ana, table.ilse, test="skill|dodge", difficulty=1, faces="9 9 9")
        draft_of(table)
        table.guide.do(table.url("correct", roll.number), difficulty=30)
        made.clear()
        with CaptureQueriesContext(connection) as asked:
            table.guide.read(table.url("edit-recap", 1))
        return len(asked), len(made)

    queries, entries = cost()
    assert queries <= 12
    assert cost() == (queries, entries)


def test_xp_spent_between_sessions_is_told_in_the_next_recap(table):
    table.open_session()
    table.award(table.ilse, "xp", 9)
    table.end_session()
    table.ana.do(table.ilse.url("advancement"), trait="skill|dodge")
    table.open_session()
    assert [("gains" in draft, "spends" in draft) for draft in (draft_of(table, 1), draft_of(table, 2))] == [
        (True, False),
        (False, True),
    ]


def test_names_and_stories_are_not_read_as_markdown(table):
    name = "*Il_se* [x](y) <b> 1. # &amp; {who}"
    persona = table.playing(table.ana, name)
    table.open_session()
    table.roll(table.ana, persona, test="skill|dodge", difficulty=1, faces="9 9 9")
    assert name in text_of(as_html(draft_of(table)))


def test_a_scene_that_starts_like_a_list_stays_a_paragraph(table):
    table.open_session()
    for scene in ("1204", "It is day 3. Rain."):
        note(table, scene, table.guide)
    assert as_html(draft_of(table)).startswith("<p>1204. It is day 3. Rain.</p>")
    assert "day 3. Rain" in draft_of(table)


def test_the_home_page_cuts_a_long_paragraph_between_sentences(table):
    table.open_session()
    publish(table, "**Ilse of the long Salt Road** wins. " * 40)
    assert "*" not in table.ben.read(table.url("campaign-home"))


def test_a_gieden_draft_tells_of_each_taint_once(gieden_table):
    table, mage = gieden_table, gieden_table.mage
    table.open_session()
    table.ben.do(mage.url("gieden-cast"), discipline="Fury", rank=3, faces="1 2 6")
    table.ben.do(mage.url("gieden-cast"), discipline="Healing", rank=1, faces="7", warned="on")
    table.ben.do(mage.url("gieden-risk"))
    table.guide.do(mage.url("gieden-verdict"), verdict="tainted", taint="Glass eyes")
    table.guide.do(mage.url("gieden-mark"), field="taints", text="No shadow")
    draft = draft_of(table)
    assert "**Mira** gets 1 success at Healing, casting past the last circle." in draft
    assert "\n\n- Mira is Tainted: Glass eyes\n- Mira gains a Taint: No shadow\n\n" in draft


def test_players_read_only_what_is_published(table):
    table.open_session()
    edit, ben = table.url("edit-recap", 1), table.ben

    def read():
        return ben.read(table.url("recap", 1)) + ben.read(table.url("campaign-home"))

    table.guide.do(edit, text="We *won*.", opened_digest=digest_of(""))
    assert "won" not in read()
    assert ben.get(table.url("recap-markdown", 1)).status_code == 404
    publish(table, "We *won*.", opened="We *won*.")
    table.guide.do(edit, text="We lost.", opened_digest=digest_of("We *won*."))
    assert ("won" in read(), "lost" in read()) == (True, False)
    download = ben.get(table.url("recap-markdown", 1))
    assert download.text == "# Session 1\n\nWe *won*.\n"
    assert download["Content-Disposition"] == 'attachment; filename="The Salt Road - Session 1.md"'
    assert "published the recap" in ben.read(table.url("table"))
    table.guide.do(table.url("withdraw-recap", 1))
    assert "won" not in read()
    assert "We lost." in table.guide.read(edit)


def test_the_list_of_sessions_leads_to_an_unwritten_recap_and_then_to_the_chronicle(table):
    table.open_session()
    table.end_session()

    def offered(person):
        page = person.read(table.url("sessions"))
        return [link for link in ("Write the recap", "Print the chronicle") if link in page]

    assert (offered(table.guide), offered(table.ana)) == (["Write the recap"], [])
    publish(table, "We won.")
    assert offered(table.guide) == offered(table.ana) == ["Print the chronicle"]


def test_two_guides_editing_one_recap_lose_nothing(table):
    table.open_session()
    publish(table, "Hers")
    assert "Not saved" in (clash := text_of(publish(table, "His")))
    assert "Hers" in clash
    publish(table, "Hers and his", opened="Hers")
    assert "Hers and his" in table.ben.read(table.url("recap", 1))
    assert table.campaign.entries.filter(kind="recap").count() == 1


def test_an_empty_or_endless_recap_is_refused(table):
    table.open_session()
    edit = {"opened_digest": digest_of(""), "publish": ""}
    assert table.guide.refused(table.url("edit-recap", 1), text=" ", **edit) == "Write something first."
    assert "30000 characters" in table.guide.refused(table.url("edit-recap", 1), text="x" * 30_001, **edit)
