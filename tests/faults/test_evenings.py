"""Random evenings of both games, played through the site beside a model that keeps plain totals."""

from dataclasses import dataclass

import pytest
from django.db import transaction
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from campaigns.acts import fresh_key
from campaigns.cards import whole_card
from rolls.games import table_hooks
from tests.support.geoza import GeozaTable
from tests.support.gieden import GiedenTable
from tests.support.people import fresh, text_of

WHO = st.sampled_from([0, 1])
HOW_FAR_BACK = st.integers(0, 2)
MYTH_POOL = 3
MYTHIC_SUCCESS = 9
# With Dodge 3 against 9, each throw's place on the ladder of degrees.
THROWS = {"2 2 2": 2, "2 3 5": 4, "2 3 6": 5, "2 3 8": 6}


@dataclass
class Roll:
    entry: object
    who: int
    session: int | None
    result: int
    spent: int = 0
    void: bool = False


class Evening(RuleBasedStateMachine):
    """What the games share. Each rule says whether the site must allow its act, and then does its sums."""

    def __init__(self, table, personas, **opening):
        super().__init__()
        self.savepoint = transaction.savepoint()
        self.table, self.players, self.personas = table, (table.ana, table.ben), personas
        self.points, self.lapsed = [dict(opening), dict(opening)], [0, 0]
        self.rolls, self.done, self.open, self.latest = [], [], None, None

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)

    def attempt(self, allowed, person, path, **data):
        if allowed:
            self.done.append((person, path, data := data | {"key": fresh_key()}))
            person.do(path, **data)
        else:
            person.refused(path, **data)
        return allowed

    def record(self, who, result):
        self.rolls.append(Roll(self.table.newest("test"), who, self.open, result))

    def recent_roll(self, back):
        return self.rolls[-1 - back % len(self.rolls)]

    @rule(everyone=st.booleans(), who=WHO, kind=st.integers(0, 1), amount=st.sampled_from([3, 1, 7, -1, -3]))
    def award(self, everyone, who, kind, amount):
        chosen, kinds = [0, 1] if everyone else [who], list(self.points[0])
        kind = kinds[kind % len(kinds)]
        form = {
            "persona_ids": [self.personas[each].pk for each in chosen],
            "kind": kind,
            "amount": abs(amount),
        }
        form |= {"take": "", "reason": "A fine"} if amount < 0 else {}
        affordable = all(self.points[each][kind] + amount >= 0 for each in chosen)
        if self.attempt(affordable, self.table.guide, self.table.url("award"), **form):
            for each in chosen:
                self.points[each][kind] += amount

    @precondition(lambda self: self.rolls)
    @rule(back=HOW_FAR_BACK)
    def void(self, back):
        roll = self.recent_roll(back)
        if self.attempt(not roll.void, self.table.guide, self.table.url("void", roll.entry.number)):
            roll.void = True
            if roll.spent:
                self.points[roll.who]["myth"] += roll.spent

    @rule()
    def open_session(self):
        if self.attempt(not self.open, self.table.guide, self.table.url("open-session")):
            self.open = self.latest = self.table.campaign.sessions.latest("pk").pk
            self.lapsed = [0, 0]

    @precondition(lambda self: self.latest)
    @rule()
    def end_session(self):
        if self.attempt(self.open, self.table.guide, self.table.url("end-session"), session=self.latest):
            self.open, self.lapsed = None, [max(held.get("myth", 0) - MYTH_POOL, 0) for held in self.points]
            self.move_lapsed(-1)

    @precondition(lambda self: self.latest)
    @rule()
    def reopen_session(self):
        if self.attempt(
            not self.open, self.table.guide, self.table.url("reopen-session"), session=self.latest
        ):
            self.open = self.latest
            self.move_lapsed(+1)

    def move_lapsed(self, sign):
        for held, lapsed in zip(self.points, self.lapsed, strict=True):
            if lapsed:
                held["myth"] += sign * lapsed

    @precondition(lambda self: self.done)
    @rule(back=HOW_FAR_BACK)
    def send_an_act_again(self, back):
        person, path, data = self.done[-1 - back % len(self.done)]
        revision = self.table.campaign.revision
        answer = person.post(path, **data)
        assert answer.status_code < 400, text_of(answer)
        assert self.table.campaign.revision == revision

    @invariant()
    def the_site_agrees(self):
        campaign = self.table.campaign
        assert campaign.open_session_id == self.open
        assert campaign.entries.count() == campaign.revision
        for persona, held in zip(map(fresh, self.personas), self.points, strict=True):
            lines = list(persona.ledger.values_list("changes", flat=True))
            for kind, amount in held.items():
                assert persona.points[kind] == sum(line.get(kind, 0) for line in lines) == amount
        for roll in self.rolls[-3:]:
            card = whole_card(roll.entry)
            assert card.is_void == roll.void
            assert (
                roll.void or table_hooks(campaign.game).verdict(card).standing[0] == roll.result + roll.spent
            )


class GeozaEvening(Evening):
    def __init__(self, table):
        super().__init__(table, (table.ilse, table.bran), myth=MYTH_POOL, xp=0)
        self.open_session()
        # One starts above the pool, and the other with XP to fill it, so that short evenings meet both.
        self.award(everyone=False, who=0, kind=0, amount=3)
        self.award(everyone=False, who=1, kind=1, amount=3)

    @rule(who=WHO, faces=st.sampled_from(list(THROWS)), points=st.integers(0, 4))
    def roll(self, who, faces, points):
        path = self.personas[who].url("geoza-roll")
        self.attempt(True, self.players[who], path, test="skill|dodge", difficulty=9, faces=faces)
        self.record(who, THROWS[faces])
        if points:
            self.spend(0, points)

    @precondition(lambda self: self.rolls)
    @rule(back=HOW_FAR_BACK, points=st.integers(1, 4))
    def spend(self, back, points):
        roll = self.recent_roll(back)
        held, is_open = self.points[roll.who], self.open and roll.session == self.open and not roll.void
        allowed = is_open and points <= min(held["myth"], MYTHIC_SUCCESS - roll.result - roll.spent)
        path = self.table.spend_path(roll.entry)
        if self.attempt(allowed, self.players[roll.who], path, points=points, already_spent=roll.spent):
            roll.spent += points
            held["myth"] -= points

    @rule(who=WHO)
    def buy_myth(self, who):
        held, path = self.points[who], self.personas[who].url("geoza-buy-myth")
        if self.attempt(held["xp"] and held["myth"] < MYTH_POOL, self.players[who], path):
            held.update(myth=held["myth"] + 1, xp=held["xp"] - 1)


class GiedenEvening(Evening):
    def __init__(self, table):
        super().__init__(table, (table.terrence, table.mage), xp=0)
        self.dexterity, self.dodge = (2, 1), [1, 0]
        self.award(everyone=True, who=0, kind=0, amount=7)

    @rule(who=WHO, faces=st.lists(st.integers(1, 10), min_size=7, max_size=7), difficulty=st.integers(4, 9))
    def roll(self, who, faces, difficulty):
        faces = faces[: self.dexterity[who] + self.dodge[who]]
        form = {"test": "skill|dodge", "difficulty": difficulty, "faces": " ".join(map(str, faces))}
        self.attempt(True, self.players[who], self.personas[who].url("gieden-roll"), **form)
        self.record(who, sum(face >= difficulty for face in faces))

    @rule(who=WHO)
    def spend(self, who):
        """A dot of Dodge costs twice its new rating in XP, and adds a die."""
        dots, path = self.dodge[who] + 1, self.personas[who].url("advancement")
        allowed = dots <= 5 and self.points[who]["xp"] >= 2 * dots
        if self.attempt(allowed, self.players[who], path, trait="skill|dodge"):
            self.dodge[who] = dots
            self.points[who]["xp"] -= 2 * dots


@pytest.mark.parametrize(
    ("evening", "kind_of_table", "cast", "spend"),
    [
        (GeozaEvening, GeozaTable, ("ilse", "bran"), "spend"),
        (GiedenEvening, GiedenTable, ("terrence", "mage"), "advance"),
    ],
    ids=["geoza", "gieden"],
)
def test_random_evenings_agree_with_the_model(db, evening, kind_of_table, cast, spend):
    table, seen = kind_of_table(), set()
    # Built once, before the savepoint to which each evening goes back.
    assert [getattr(table, name).status for name in cast] == ["ready", "ready"]

    class Watched(evening):
        def teardown(self):
            seen.update(path.split("/")[-2] for _, path, _ in self.done)
            super().teardown()

    run_state_machine_as_test(
        lambda: Watched(table), settings=settings(max_examples=12, stateful_step_count=25)
    )
    assert seen >= {"roll", spend, "award", "void", "end", "reopen"}
