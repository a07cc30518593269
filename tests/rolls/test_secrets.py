"""Each test first makes the thing that could leak, then reads all that another seat is sent."""

import re

import pytest

from campaigns import feed
from campaigns.models import Entry
from tests.support.geoza import ROLL_A
from tests.support.people import text_of


@pytest.fixture
def sent(monkeypatch):
    """What the live feed is given for each seat, by its id."""
    by_seat, send = {}, feed._send

    async def recording(group, message):
        for seat_id, html in message["by_seat"].items():
            by_seat.setdefault(int(seat_id), []).append(html)
        await send(group, message)

    monkeypatch.setattr(feed, "_send", recording)
    return by_seat


def all_that_reaches(table, person, sent):
    """Live, reloaded, caught up, and read later."""
    pages = [table.url("table"), table.url("earlier"), table.url("between-sessions"), table.url("personas")]
    pages += [table.url("catch-up") + f"?after={after}" for after in (0, 1, table.campaign.revision - 1)]
    pages += [table.url("session-log", session.number) for session in table.campaign.sessions.all()]
    pages += [persona.url(name) for persona in table.campaign.personas.all() for name in ("sheet", "history")]
    return "".join([*sent[person.seat.pk], *(person.get(path).content.decode() for path in pages)])


def secret_routes(table, secrecy):
    """Ana rolls by every route."""
    ana, ilse, url = table.ana, table.ilse, table.url
    ana.do(ilse.url("geoza-roll"), test="skill|dodge", secrecy=secrecy)
    earlier = table.roll(table.guide, ilse, test="Aura", secrecy="private")
    ana.do(url("roll-again", earlier.number), secrecy=secrecy)
    ana.do(ilse.url("geoza-roll"), **ROLL_A, secrecy=secrecy)
    ana.do(url("pool"), pool=6, difficulty=7, secrecy=secrecy)
    for results, own in ((0, secrecy), ({"private": 1, "blind": 2}[secrecy], "open")):
        both = [ilse.pk, table.bran.pk]
        table.guide.do(url("call"), persona_ids=both, choice="skill|dodge", difficulty=9, results=results)
        ana.do(url("answer", table.newest("call").number, ilse.pk), secrecy=own)


@pytest.mark.parametrize("secrecy", ["private", "blind"])
def test_no_byte_of_a_secret_roll_reaches_another_player(table, sent, secrecy):
    table.open_session()
    secret_routes(table, secrecy)
    numbers = list(Entry.objects.filter(kind="test", actor=table.ana.seat).values_list("number", flat=True))
    assert len(numbers) == 6

    bens, anas, guides = (
        all_that_reaches(table, person, sent) for person in (table.ben, table.ana, table.guide)
    )
    assert not re.search(r'class="die|class="degree|succeeded|blind\.', bens)
    assert all(f'id="card-{number}"' in guides for number in numbers)
    assert [f'id="card-{number}"' in anas for number in numbers] == [secrecy == "private"] * len(numbers)
    for number in numbers:
        for name in ("card", "roll-again", "reveal"):
            assert table.ben.post(table.url(name, number)).status_code == 404


def test_rolling_again_is_no_less_secret(table):
    first = table.roll(table.ana, table.ilse, **ROLL_A, secrecy="private")
    table.ana.do(table.url("roll-again", first.number), secrecy="open")
    assert table.newest("test").audience == "private"


def test_the_rollers_page_is_the_same_whatever_was_rolled_blind(table, sent):
    def pages_after(faces):
        answer = table.ana.do(table.ilse.url("geoza-roll"), **ROLL_A | {"faces": faces}, secrecy="blind")
        after = table.campaign.revision - 2
        seen = [answer.content, table.ana.get(table.url("catch-up"), after=after).content]
        html = b"".join(seen).decode() + sent[table.ana.seat.pk][-1]
        return re.sub(r'<time.*?</time>|(card-|data-(number|after|revision)=")\d+', "", html)

    assert table.ilse.points
    table.open_session()
    assert pages_after("0 0 9") == pages_after("1 1 2")
    assert "Ilse rolled Dodge blind" in table.ana.read(table.url("table"))
    assert (
        table.ana.post(table.spend_path(table.newest("test")), points=1, already_spent=0).status_code == 404
    )


def test_a_reveal_shows_the_roll_with_all_that_happened_to_it(table, sent):
    table.open_session()
    roll = table.roll(table.ana, table.ilse, **ROLL_A, secrecy="private")
    table.ana.do(table.spend_path(roll), points=1, already_spent=0)
    table.guide.do(table.url("reveal", roll.number))
    for seen in (text_of(sent[table.ben.seat.pk][-1]), table.ben.read(table.url("table"))):
        assert "1 Myth Point raised it from Marginal Failure" in seen
        assert "Marta revealed Ilse's Dodge: Marginal Success." in seen


def test_a_revealed_blind_roll_can_take_a_spend(table):
    table.open_session()
    roll = table.roll(table.ana, table.ilse, **ROLL_A, secrecy="blind")
    assert table.ana.post(table.url("reveal", roll.number)).status_code == 404
    table.guide.do(table.url("reveal", roll.number))
    assert "Marginal Success" in text_of(table.ana.do(table.spend_path(roll), points=1, already_spent=0))


def test_a_hidden_npc_leaves_no_trace_by_any_route(table, sent):
    guide, url = table.guide, table.url
    table.open_session()
    guide.do(url("new-npc"), name="Zyxxo", count=1, ratings="Coordination 6; Locks 3")
    npc = table.campaign.personas.get(is_npc=True)
    roll = table.roll(guide, npc, test="skill|locks", difficulty=20)
    guide.do(table.spend_path(roll), points=1, already_spent=0)
    guide.do(url("correct", roll.number), difficulty=21)
    guide.do(url("roll-again", roll.number))
    guide.do(url("void", roll.number))
    sides = {"first": table.ilse.pk, "second": npc.pk, "first_choice": "Aura", "second_choice": "skill|locks"}
    guide.do(url("oppose"), **sides, difficulty=9, results=0)
    table.ana.do(url("answer", table.newest("call").number, table.ilse.pk))
    guide.do(url("call"), persona_ids=[npc.pk], choice="skill|locks", difficulty=9, results=0)
    table.award(npc, "myth", 3)
    guide.do(npc.url("npc"), ratings="Locks 4")
    guide.do(npc.url("npc-extras"), count=2)
    table.end_session()
    guide.do(url("reopen-session"), session=roll.session_id)
    guide.do(npc.url("npc-put-away"))

    assert "Zyxxo" in all_that_reaches(table, guide, sent)
    seen = all_that_reaches(table, table.ana, sent)
    assert "Someone unseen" in seen
    assert not re.search(rf"Zyxxo|Locks|wins|A tie|points-{npc.pk}\b", seen)


def test_a_shown_npc_rolls_in_the_open_but_keeps_its_sheet_and_its_past(table, sent):
    guide = table.guide
    guide.do(table.url("new-npc"), name="Duke", count=1, ratings="Locks 3; Tactics 2; Riding 1")
    duke = table.campaign.personas.get()
    table.roll(guide, duke, test="skill|locks")
    guide.do(duke.url("npc-hidden"), shown="")
    table.roll(guide, duke, test="skill|riding")
    table.roll(guide, duke, test="skill|tactics", secrecy="private")
    guide.do(duke.url("npc"), ratings="Locks 4")
    seen = all_that_reaches(table, table.ben, sent)
    assert ("Riding" in seen, "Locks" in seen, "Tactics" in seen) == (True, False, False)


def test_a_private_note_is_for_its_writer_and_the_guide(table, sent):
    table.ana.do(table.url("table-note"), text="I pocket the ring", secrecy="private")
    seen = [
        "pocket" in all_that_reaches(table, person, sent) for person in (table.ana, table.guide, table.ben)
    ]
    assert seen == [True, True, False]


def test_a_personas_new_player_is_not_shown_the_old_ones_secret_rolls(table, sent):
    table.open_session()
    roll = table.roll(table.ana, table.ilse, **ROLL_A, secrecy="private")
    table.ana.do(table.spend_path(roll), points=1, already_spent=0)
    table.ana.do(table.ilse.url("hand-over"), heir=table.ben.seat.pk)
    assert "Marginal" not in text_of(table.ben.get(table.ilse.url("history")))
    assert "Marginal" in text_of(table.guide.get(table.ilse.url("history")))
