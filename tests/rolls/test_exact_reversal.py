"""After a void or an undo, all is as if that act had never happened and the later ones still had."""

import re

import pytest

from tests.printing.test_pencil import printed
from tests.support.geoza import ROLL_A
from tests.support.gieden import GiedenTable, condition
from tests.support.people import fresh


@pytest.fixture
def gieden(db):
    return GiedenTable()


def void(table, entry):
    table.guide.do(table.url("void", entry.number))


def undo(table, person):
    """Returns what the dialog said."""
    dialog = person.get(table.url("undo")).content.decode()
    person.do(table.url("undo"), number=re.search(r'name="number" value="(\d+)"', dialog)[1])
    return dialog


def spent_roll(table, points):
    roll = table.roll(table.ana, table.ilse, **ROLL_A)
    table.ana.do(table.spend_path(roll), points=points, already_spent=0)
    return roll


def myth(table):
    return fresh(table.ilse).points["myth"]


def cast(table, rank, **more):
    table.ben.do(table.mage.url("gieden-cast"), discipline="Fury", rank=rank, warned=1, **more)
    return table.newest("cast")


def rest(table, *personas, **more):
    table.guide.do(table.url("gieden-rest"), persona_ids=[each.pk for each in personas], **more)


def due(persona):
    now = condition(persona)
    return now["risks"], now["verdicts"]


@pytest.mark.parametrize("awarded", [3, 2])
def test_points_given_back_after_their_session_lapse_as_they_would_have(table, awarded):
    table.open_session()
    table.award(table.ilse, "myth", awarded)
    roll = spent_roll(table, 2)
    table.end_session()
    table.open_session()
    void(table, roll)
    assert myth(table) == 3


def test_a_corrections_refund_lapses_too_and_comes_back_with_the_session(table):
    table.open_session()
    table.award(table.ilse, "myth", 3)
    roll, session = spent_roll(table, 3), table.campaign.open_session_id
    table.end_session()
    table.guide.do(table.url("correct", roll.number), difficulty=1)
    assert myth(table) == 3
    table.guide.do(table.url("reopen-session"), session=session)
    assert myth(table) == 5


def test_undo_goes_back_through_a_story_to_its_spend(table):
    table.open_session()
    roll = spent_roll(table, 1)
    table.ana.do(table.url("geoza-story", roll.number), story="A gull cried")
    assert "line of story leaves the card" in undo(table, table.ana)
    assert "Myth Points come back" in undo(table, table.ana)
    assert myth(table) == 3


def test_pencil_marks_are_undone_after_a_session_has_opened_and_after_dice(table):
    path = printed(table.ana, table.ilse)
    table.ana.do(path, spent=1)
    first = table.newest("pencil")
    table.guide.do(path, xp=4, after=1)
    table.open_session()
    undo(table, table.guide)
    table.roll(table.ana, table.ilse, **ROLL_A)
    assert "another player" in table.ben.refused(path, undo=first.number)
    table.ana.do(path, undo=first.number)
    assert fresh(table.ilse).points == {"myth": 3, "xp": 0}


@pytest.mark.parametrize("session_between", [False, True])
@pytest.mark.parametrize("guide_first", [False, True])
def test_one_papers_marks_add_up_in_either_order(table, guide_first, session_between):
    path = printed(table.ana, table.ilse)
    turns = [(table.ana, {"spent": 2}), (table.guide, {"myth": 2})]
    for after, (person, marks) in enumerate(turns[::-1] if guide_first else turns):
        person.do(path, after=after, **marks)
        if session_between and not after:
            table.open_session()
    assert myth(table) == 3


def test_marks_without_the_code_are_not_taken_twice(table):
    def opened():
        return table.ana.get(table.ilse.url("pencil-without-code"))["Location"]

    table.ana.do(opened(), spent=1)
    assert "already in the ledger" in table.ana.refused(opened(), spent=1)
    page = table.ana.client.get(opened()).content.decode()
    table.ana.do(re.search(r'href="([^"]+)">My sheet was printed after these', page)[1], spent=1)
    assert myth(table) == 1


def test_a_call_is_withdrawn_after_an_answer_which_keeps_its_spend(table):
    table.open_session()
    party = [table.ilse.pk, table.bran.pk]
    table.guide.do(table.url("call"), persona_ids=party, choice="skill|dodge", difficulty=9, results=0)
    call = table.newest("call")
    table.ana.do(table.url("answer", call.number, table.ilse.pk), faces="2 3 5")
    table.ana.do(table.spend_path(table.newest("test")), points=1, already_spent=0)
    table.guide.do(table.url("withdraw-call", call.number))
    seen = table.ben.read(table.url("table"))
    assert ("Withdrawn" in seen, "Marginal Success" in seen, "Roll Dodge for" in seen) == (True, True, False)
    assert "not being asked" in table.ben.refused(table.url("answer", call.number, table.bran.pk))
    assert myth(table) == 2


@pytest.mark.parametrize("answer", ["gieden-take-hit", "gieden-dodge"])
def test_a_void_secret_attack_takes_its_damage_with_it(gieden, answer):
    hero = gieden.terrence
    gieden.start(hero)
    lurker = gieden.opponent("Lurker", hidden=True, attacks="Claws 2")
    attack = gieden.attack(gieden.guide, lurker, hero, "0 0", test="attack|Claws", rate="2")
    gieden.ana.do(hero.url(answer, attack.number), faces="1 1 1")
    assert condition(hero).health == 6
    assert "has been answered" in gieden.guide.refused(gieden.url("correct", attack.number), difficulty=9)
    void(gieden, attack)
    assert condition(hero).health == 10


def test_a_void_cast_gives_nothing_back_across_a_new_day(gieden):
    first = cast(gieden, 2)
    rest(gieden, gieden.mage, new_day=1)
    cast(gieden, 3)
    void(gieden, first)
    assert condition(gieden.mage).circles == 0


def test_a_void_attack_heals_nothing_that_was_healed_since(gieden):
    def wound(faces):
        attack = gieden.attack(gieden.ana, gieden.terrence, gieden.mage, faces, rate="2")
        gieden.ben.do(gieden.mage.url("gieden-take-hit", attack.number))
        return attack

    first = wound("0 0 1")
    gieden.ben.do(gieden.mage.url("gieden-condition"), to=10)
    wound("0 1 1")
    void(gieden, first)
    assert condition(gieden.mage).health == 8


def test_a_check_voided_after_a_rest_is_not_due_again(gieden):
    hero = gieden.playing(gieden.ana, "Frail", {"Physicality": 1})
    gieden.start(hero)
    gieden.end_rounds(2)
    gieden.ana.do(hero.url("gieden-check"), faces="1")
    rest(gieden, hero)
    void(gieden, gieden.newest("exhaustion"))
    assert (condition(hero)["checks"], condition(hero)["penalty"]) == (0, 0)


def test_a_void_overdrawn_cast_leaves_nothing_waiting(gieden):
    cast(gieden, 3)
    overdrawn = cast(gieden, 1)
    gieden.ben.do(gieden.mage.url("gieden-risk"))
    void(gieden, overdrawn)
    assert due(gieden.mage) == (0, 0)
    assert "Record what follows" not in gieden.guide.read(gieden.url("table"))
    cast(gieden, 1)
    assert due(gieden.mage) == (1, 0)
    needless = gieden.newest("determination")
    gieden.ben.do(gieden.mage.url("gieden-risk"), secrecy="private")
    gieden.guide.refused(gieden.mage.url("gieden-verdict"), verdict="unharmed", roll=needless.number)


def test_the_risk_follows_a_change_to_an_earlier_cast(gieden):
    first, mira = cast(gieden, 1), gieden.mage
    cast(gieden, 1)
    gieden.guide.do(gieden.url("gieden-cost", first.number), cost=3)
    assert (condition(mira).circles, due(mira)) == (-1, (1, 0))
    void(gieden, first)
    assert (condition(mira).circles, due(mira)) == (2, (0, 0))


def test_a_taint_goes_with_its_roll_and_bars_voiding_its_cast_until_then(gieden):
    mira = gieden.mage
    cast(gieden, 3)
    overdrawn = cast(gieden, 1)
    gieden.ben.do(mira.url("gieden-risk"))
    gieden.guide.do(mira.url("gieden-verdict"), verdict="tainted", taint="Glass eyes")
    assert "First void its Determination" in gieden.guide.refused(gieden.url("void", overdrawn.number))
    void(gieden, gieden.newest("determination"))
    assert (fresh(mira).build.taints, due(mira)) == ((), (1, 0))
    void(gieden, overdrawn)
    assert due(mira) == (0, 0)


@pytest.mark.parametrize("ending", ["fight", "rest", "new day"])
def test_an_unanswered_attack_does_not_outlive_its_moment(gieden, ending):
    hero, mira = gieden.terrence, gieden.mage
    gieden.start(hero, mira)
    attack = gieden.attack(gieden.ana, hero, mira, "0 0 0", rate="1")
    assert "Dodge for them" in gieden.guide.read(gieden.url("table"))
    if ending == "fight":
        gieden.guide.do(gieden.url("fight-end"), shown_round=1)
    else:
        rest(gieden, mira, **({"new_day": 1} if ending == "new day" else {}))
    assert "Terrence hits Mira" not in gieden.ben.read(gieden.url("table"))
    assert "Take it for them" not in gieden.guide.read(gieden.url("table"))
    assert "no longer waiting" in gieden.ben.refused(mira.url("gieden-take-hit", attack.number))
    if ending != "fight":
        undo(gieden, gieden.guide)
        assert "Terrence hits Mira" in gieden.ben.read(gieden.url("table"))


def has_turn(table, persona):
    return f"{persona}'s turn" in table.guide.read(table.url("table"), persona=persona.pk)


def test_undoing_a_round_gives_the_turn_back_to_whoever_had_it(table):
    table.guide.do(table.url("fight-start"), kind="fight", persona_ids=[table.ilse.pk, table.bran.pk])
    table.ana.do(table.ilse.url("fighter-done"))
    table.guide.do(table.url("fight-end-round"), shown_round=1)
    table.ana.do(table.ilse.url("fighter-done"))
    table.ben.do(table.bran.url("fighter-done"))
    table.guide.do(table.url("fight-undo-round"), shown_round=2)
    assert has_turn(table, table.bran)


def test_leaving_and_rejoining_gives_no_second_turn(table):
    table.guide.do(table.url("fight-start"), kind="fight", persona_ids=[table.ilse.pk])
    table.ana.do(table.ilse.url("fighter-done"))
    table.ana.do(table.ilse.url("fighter-leave"))
    table.ana.do(table.url("fight-join"), persona_ids=[table.ilse.pk])
    assert not has_turn(table, table.ilse)
    table.guide.do(table.url("fight-end-round"), shown_round=1)
    assert has_turn(table, table.ilse)


@pytest.mark.parametrize(("set_to", "after"), [(7, 10), (5, 9)])
def test_health_set_by_hand_counts_as_a_change_when_the_blow_before_it_is_voided(gieden, set_to, after):
    mira = gieden.mage
    attack = gieden.attack(gieden.ana, gieden.terrence, mira, "9 9 1", rate="2")
    gieden.ben.do(mira.url("gieden-take-hit", attack.number))
    assert condition(mira).health == 6
    gieden.ben.do(mira.url("gieden-condition"), to=set_to)
    void(gieden, attack)
    assert condition(mira).health == after


def overdraw_twice(table):
    """Returns the second overdrawn cast, and both Determination rolls."""
    cast(table, 3)
    rolls = []
    for _ in range(2):
        last = cast(table, 1)
        table.ben.do(table.mage.url("gieden-risk"))
        rolls.append(table.newest("determination"))
    return last, *rolls


@pytest.mark.parametrize("verdict", [None, "unharmed", "tainted"])
def test_a_verdict_belongs_to_its_own_cast(gieden, verdict):
    last, first_roll, second_roll = overdraw_twice(gieden)
    judge = gieden.mage.url("gieden-verdict")
    if verdict:
        gieden.guide.do(judge, verdict=verdict, taint="Glass eyes", roll=second_roll.number)
    if verdict == "tainted":
        assert "judged since" in gieden.guide.refused(gieden.url("void", last.number))
    else:
        void(gieden, last)
    assert due(gieden.mage) == (0, 1)
    gieden.guide.refused(judge, verdict="unharmed", roll=second_roll.number)
    gieden.guide.do(judge, verdict="unharmed", roll=first_roll.number)


def test_an_altered_cost_counts_from_the_casts_that_stand(gieden):
    first, second = cast(gieden, 3), cast(gieden, 1)
    void(gieden, first)
    gieden.guide.do(gieden.url("gieden-cost", second.number), cost=3)
    assert gieden.newest("cost").data == {"cost": 3, "left": 1, "risky": False}


def test_undoing_a_taints_removal_does_not_bring_back_one_whose_roll_is_void(gieden):
    mira = gieden.mage
    *_, roll = overdraw_twice(gieden)
    gieden.guide.do(mira.url("gieden-verdict"), verdict="tainted", taint="Glass eyes")
    gieden.guide.do(mira.url("gieden-mark"), field="taints", text="Glass eyes", drop=1)
    void(gieden, roll)
    undo(gieden, gieden.guide)
    assert fresh(mira).build.taints == ()


def test_undoing_a_round_strikes_the_check_that_an_undone_rest_made_due(gieden):
    terrence = gieden.terrence
    gieden.start(terrence)
    gieden.end_rounds(5)
    rest(gieden, terrence)
    gieden.end_rounds()
    undo(gieden, gieden.guide)
    gieden.ana.do(terrence.url("gieden-check"), faces="1 1 1")
    gieden.undo_round()
    assert [condition(terrence)[kind] for kind in ("exertion", "checks", "penalty")] == [5, 0, 0]


def test_a_lapse_that_release_0_2_recorded_still_caps_the_pool(table):
    table.open_session()
    table.award(table.ilse, "myth", 3)
    roll = spent_roll(table, 2)
    table.end_session()
    table.ilse.ledger.update(effect={})
    void(table, roll)
    assert myth(table) == 3
