"""A secret stays one through balances, sheets, hand-overs and Undo."""

import pytest

from campaigns.models import Note
from tests.rolls.test_exact_reversal import cast, undo
from tests.support.geoza import ROLL_A
from tests.support.gieden import GiedenTable
from tests.support.people import fresh, text_of


def everything(table, person, persona, prefix=""):
    paths = [table.url(name) for name in ("table", "campaign-home", "log", "journal")]
    paths += [persona.url("sheet"), persona.url("sheet-print"), f"{table.url('dice')}?persona={persona.pk}"]
    pages = [text_of(person.client.get(prefix + path)) for path in paths]
    return " ".join([*pages, b"".join(person.get(prefix + table.url("log-csv"))).decode()])


def secret_spend(table):
    table.open_session()
    roll = table.roll(table.ana, table.ilse, **ROLL_A, secrecy="private")
    table.ana.do(table.spend_path(roll), points=2, already_spent=0)
    return roll


def myth_seen(table, person):
    return person.read(table.ilse.url("sheet")).partition(" Myth ")[2][:1]


def test_a_secret_spend_and_the_purchase_that_would_betray_it_change_nothing_for_others(table):
    table.open_session()
    table.award(table.ilse, "xp", 2)
    before = everything(table, table.ben, table.ilse)
    roll = table.roll(table.ana, table.ilse, **ROLL_A, secrecy="private")
    table.ana.do(table.spend_path(roll), points=2, already_spent=0)
    table.ana.do(table.ilse.url("geoza-buy-myth"))
    assert everything(table, table.ben, table.ilse) == before
    assert [myth_seen(table, person) for person in (table.ana, table.guide, table.ben)] == ["2", "2", "3"]


def test_open_acts_move_what_others_see_from_where_they_last_saw_it(table):
    secret_spend(table)
    table.award(table.ilse, "myth", 1)
    assert [myth_seen(table, person) for person in (table.ana, table.ben)] == ["2", "4"]


def test_a_secret_spend_shows_while_it_is_revealed_and_once_its_session_ends(table):
    roll = secret_spend(table)
    table.ana.do(table.url("reveal", roll.number))
    assert myth_seen(table, table.ben) == "1"
    revision = table.campaign.revision
    assert "secret again" in undo(table, table.ana)
    assert myth_seen(table, table.ben) == "3"
    assert "Ilse · Dodge" not in everything(table, table.ben, table.ilse)
    assert "revealed" not in everything(table, table.ben, table.ilse)
    assert "Ilse · Dodge" in table.ana.read(table.url("table"))
    update = table.ben.get(table.url("catch-up"), after=revision).content.decode()
    assert f'id="card-{roll.number}" data-number="{roll.number}" hidden></article>' in update
    table.end_session()
    assert myth_seen(table, table.ben) == "1"


def test_a_reveal_that_was_played_on_is_not_undone(table):
    table.open_session()
    roll = table.roll(table.ana, table.ilse, **ROLL_A, secrecy="blind")
    table.guide.do(table.url("reveal", roll.number))
    table.ana.do(table.spend_path(roll), points=1, already_spent=0)
    assert "played on" in table.guide.refused(table.url("undo"), number=table.newest("reveal").number)


def test_a_secret_taint_is_on_its_own_sheet_alone_until_the_session_ends(db):
    table = GiedenTable()
    mira = table.mage
    table.open_session()
    before = everything(table, table.ana, mira)
    for rank in (3, 1):
        cast(table, rank, secrecy="private")
    table.ben.do(mira.url("gieden-risk"), secrecy="private")
    table.guide.do(mira.url("gieden-verdict"), verdict="tainted", taint="Glass eyes")
    assert everything(table, table.ana, mira) == before
    assert "Glass eyes" in table.ben.read(mira.url("sheet"))

    table.guide.do(mira.url("gieden-mark"), field="taints", text="Cold hands")
    cast(table, 1)
    seen = everything(table, table.ana, mira)
    assert ("Cold hands" in seen, "Glass eyes" in seen, "leaving" in seen) == (True, False, False)
    table.end_session()
    assert "Glass eyes" in table.ana.read(mira.url("sheet"))


@pytest.mark.parametrize("kind", ["note", "story", "award"])
def test_undone_words_are_left_with_their_author_alone(table, kind):
    table.open_session()
    roll, author = table.roll(table.ana, table.ilse, **ROLL_A), table.guide if kind == "award" else table.ana
    table.ana.do(table.spend_path(roll), points=1, already_spent=0)
    path, form = {
        "note": (table.url("table-note"), {"text": "Qwillow"}),
        "story": (table.url("geoza-story", roll.number), {"story": "Qwillow"}),
        "award": (
            table.url("award"),
            {"persona_ids": table.bran.pk, "kind": "xp", "amount": 1, "reason": "Qwillow"},
        ),
    }[kind]
    author.do(path, **form)
    assert "1 " in table.ben.read(table.url("log"), q="qwillow")
    undo(table, author)
    for other in {table.guide, table.ana, table.ben} - {author}:
        assert "Qwillow" not in everything(table, other, table.ilse)
        assert other.read(table.url("log"), q="qwillow") == other.read(table.url("log"), q="zzyzx")
    assert "Qwillow" not in everything(table, table.guide, table.ilse, f"/as/{table.ana.seat.pk}")
    assert "Qwillow" in everything(table, author, table.ilse)


def write(table, person, readers):
    person.do(table.url("new-note"), title="Zyxxo", text="The heir lives", readers=readers)
    return Note.objects.latest("pk")


def test_a_revealed_note_is_undone_to_its_earlier_readers(table):
    note = write(table, table.guide, "guides")
    table.guide.do(note.url("reveal-note"))
    undo(table, table.guide)
    assert (fresh(note).readers, fresh(note).is_handout) == ("guides", False)
    assert "Zyxxo" not in everything(table, table.ben, table.ilse)


def test_a_guides_notes_pass_with_the_campaign_but_a_players_stay_their_own(table):
    office, diary = write(table, table.guide, "guides"), write(table, table.guide, "private")
    bens = write(table, table.ben, "guides")
    table.guide.do(table.url("hand-campaign-over", table.ana.seat.pk))

    def readers(note):
        people = (table.guide, table.ana, table.ben)
        return [person.get(note.url("journal-note")).status_code == 200 for person in people]

    assert [readers(note) for note in (office, diary, bens)] == [
        [False, True, False],
        [True, False, False],
        [False, True, True],
    ]
    for act in ("reveal-note", "delete-note", "edit-note"):
        table.guide.refused(office.url(act), title="Mine")
    table.ana.do(office.url("reveal-note"))
    assert "author or the Mythguide" in table.guide.refused(office.url("delete-note"))


def test_replacing_a_saved_text_keeps_what_only_the_other_editor_changed(table):
    note = write(table, table.ana, "shared")
    opened = {"title": "Zyxxo", "readers": "shared", "opened_digest": note.digest}
    table.guide.do(note.url("edit-note"), **opened | {"title": "The traitor", "readers": "guides"})
    clash = table.ana.do(note.url("edit-note"), **opened, text="Mine").content.decode()
    assert f'name="replaced_digest" value="{fresh(note).digest}"' in clash
    table.ana.do(note.url("edit-note"), **opened, text="Mine", replaced_digest=fresh(note).digest)
    assert (fresh(note).readers, fresh(note).title, fresh(note).text) == ("guides", "The traitor", "Mine")


def test_a_purchase_that_hid_a_spend_shows_with_it(table):
    table.award(table.ilse, "xp", 2)
    roll = secret_spend(table)
    table.ana.do(table.ilse.url("geoza-buy-myth"))
    table.ana.do(table.url("reveal", roll.number))
    assert [myth_seen(table, person) for person in (table.ana, table.ben)] == ["2", "2"]
    undo(table, table.ana)
    assert "Myth 3 /3 XP 2" in table.ben.read(table.ilse.url("sheet"))


def test_an_open_cast_does_not_tell_of_a_secret_one(db):
    table = GiedenTable()
    cast(table, 3, secrecy="private")
    cast(table, 1)
    assert ["risks a Taint" in each.read(table.url("table")) for each in (table.ben, table.ana)] == [
        True,
        False,
    ]
