from campaigns.digests import digest_of
from campaigns.markdown import as_html
from tests.memory.reading import draft_of, publish
from tests.support.geoza import ROLL_A
from tests.support.people import text_of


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
        "With **Ilse**. At the table: Marta and Ana.",
        "## Turning points",
        "- *The bridge gives way.* **Ilse** rolled Dodge: Catastrophic Failure.",
        "## Myth",
        "- **Ilse** spent 2 Myth Points on Dodge, turning Marginal Failure into Complete Success."
        " *“A gull cried”*",
        "## Awards",
        "- Ilse gains 9 XP.",
        "## Advances",
        "- Ilse advanced, for 2 XP: Dodge skill 3 → 4.",
    ]


def test_xp_spent_between_sessions_is_told_in_the_next_recap(table):
    table.open_session()
    table.award(table.ilse, "xp", 9)
    table.end_session()
    table.ana.do(table.ilse.url("advancement"), trait="skill|dodge")
    table.open_session()
    assert [
        ("gains" in draft, "advanced" in draft) for draft in (draft_of(table, 1), draft_of(table, 2))
    ] == [
        (True, False),
        (False, True),
    ]


def test_names_and_stories_are_not_read_as_markdown(table):
    name = "*Il_se* [x](y) <b> 1. # &amp;"
    persona = table.playing(table.ana, name)
    table.open_session()
    table.roll(table.ana, persona, test="skill|dodge", difficulty=1, faces="9 9 9")
    assert f"{name} rolled Dodge" in text_of(as_html(draft_of(table)))


def test_a_gieden_draft_tells_of_each_taint_once(gieden_table):
    table, mage = gieden_table, gieden_table.mage
    table.open_session()
    table.ben.do(mage.url("gieden-cast"), discipline="Fury", rank=3, faces="1 2 6")
    table.ben.do(mage.url("gieden-cast"), discipline="Healing", rank=1, faces="7", warned="on")
    table.ben.do(mage.url("gieden-risk"))
    table.guide.do(mage.url("gieden-verdict"), verdict="tainted", taint="Glass eyes")
    table.guide.do(mage.url("gieden-mark"), field="taints", text="No shadow")
    draft = draft_of(table)
    assert "**Mira** rolled Healing: 1 success, casting past the last circle." in draft
    assert draft.endswith("- Mira is Tainted: Glass eyes\n- Mira gains a Taint: No shadow")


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
