"""Over any purchases and undos, the bill adds up and every view agrees."""

import pytest
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.people import fresh
from toolkit.text import number

# From the rules, not from the code: the price of a step, and the most that is asked for here.
TRAITS = {
    "attribute|Coordination": (3, 6),
    "attribute|Insight": (3, 3),
    "edge|Dexterity": (1, 3),
    "skill|dodge": (2, 11),
    "skill|riding": (2, 6),
    "skill|language|Merochasan": (2, 7),
    "aspect|wealth": (2, 3),
    "aspect|debt": (-1, 3),
    "aspect|superstition|Undead": (-1, 4),
    "renown": (3, 3),
}
HERITAGES = {
    "poyazuni": (0, {"attribute|Coordination": 2}),
    "merochasan": (
        10,
        {"attribute|Coordination": 2, "skill|language|Merochasan": 5, "aspect|superstition|Undead": 2},
    ),
}
VOCATIONS = {
    "scout": (45, {"skill|dodge": 2, "skill|riding": 2}),
    "thief": (47, {"skill|dodge": 3, "edge|Dexterity": 1}),
}

purchase = st.sampled_from(list(TRAITS)).flatmap(
    lambda trait: st.tuples(st.just("buy"), st.just(trait), st.integers(0, TRAITS[trait][1]))
)
edits = st.lists(
    st.one_of(
        purchase,
        st.tuples(st.just("heritage"), st.sampled_from(list(HERITAGES)), st.none()),
        st.tuples(st.just("vocation"), st.sampled_from(list(VOCATIONS)), st.booleans()),
    ),
    min_size=3,
    max_size=10,
)
advances = st.lists(st.sampled_from([*TRAITS, "undo", "undo", "undo"]), min_size=2, max_size=6)


@pytest.fixture
def draft(table):
    return table.draft(table.ana)


def build(table, persona, edits):
    """Makes the edits, and returns the DP that the rules say are left."""
    heritage, vocations, steps = HERITAGES["poyazuni"], {}, {}
    for kind, name, value in edits:
        if kind == "buy":
            table.edit(table.ana, persona, "buy", trait=name, to=value)
            steps[name] = value - sum(grants.get(name, 0) for _, grants in (heritage, *vocations.values()))
        elif kind == "heritage":
            table.edit(table.ana, persona, "heritage", heritage=name)
            heritage = HERITAGES[name]
        else:
            table.edit(table.ana, persona, "vocation", vocation=name, drop=value)
            vocations = {key: VOCATIONS[key] for key in {*vocations, name} if not (value and key == name)}
    bought = sum(max(count, 0) * TRAITS[trait][0] for trait, count in steps.items())
    return 140 - bought - sum(price for price, _ in (heritage, *vocations.values()))


@settings(max_examples=20)
@given(edits=edits, advances=advances)
def test_the_bill_adds_up_and_every_view_agrees(table, draft, edits, advances):
    with transaction.atomic():
        left = build(table, draft, edits)
        built = fresh(draft)
        assert built.sheet.bill.left == left
        assert all(row.value == sum(part.amount for part in row.parts) for row in built.sheet.rated.values())
        assert f"{number(left)} DP left" in table.ana.read(draft.url("step", "review"))

        table.guide.do(draft.url("finish"))
        table.award(draft, "xp", 8)
        paid = []
        for trait in advances:
            posted = {"undo": 1} if trait == "undo" else {"trait": trait}
            if table.ana.post(draft.url("advancement"), **posted).status_code == 200:
                paid = paid[:-1] if trait == "undo" else [*paid, TRAITS[trait][0]]
        assert 0 <= fresh(draft).points["xp"] == 8 - sum(paid) <= 8
        assert f"DP left {number(left)} " in table.ben.read(draft.url("sheet"))
        assert f" {number(left)} DP left" in table.ben.read(draft.url("sheet-print"))
        assert f"{number(left)} DP left" in table.ana.read(table.ana.do(draft.url("copy"))["HX-Redirect"])

        for _ in paid:
            table.ana.do(draft.url("advancement"), undo=1)
        assert (fresh(draft).build, fresh(draft).points["xp"]) == (built.build, 8)
        transaction.set_rollback(True)
