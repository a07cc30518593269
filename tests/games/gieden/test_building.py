from io import BytesIO

import pytest
from pypdf import PdfReader

from campaigns.models import Campaign
from games.gieden.builder.stat_blocks import read_attack
from games.gieden.library.copies import SkillCopy
from games.gieden.sheet.build import Attack, Connection
from tests.support.gieden import MAGE, GiedenTable
from tests.support.people import fresh


@pytest.fixture
def table(db):
    return GiedenTable()


def edit_path(persona, edit):
    return persona.url("edit", "stats", edit)


def test_dots_count_down_from_12_10_and_7(table):
    draft = table.draft(table.ana)
    assert "Physical 5 Social 10 Mental 5" in table.ana.read(draft.url("step", "stats"))
    assert "Lasts 6 rounds" in table.ana.read(draft.url("step", "stats"))


def test_a_new_ranking_explains_what_no_longer_fits_and_discards_nothing(table):
    draft = table.draft(table.ana, dots={"Strength": 4, "Dexterity": 4, "Physicality": 2})
    moved = table.edit(table.ana, draft, "rank", ranking="stats", ranked="Physical", place=3)
    assert moved.build.dots == draft.build.dots
    assert moved.sheet.problems == ["Physical Stats: 10 spent, but third place gives 7. That is 3 too many."]
    assert not table.edit(
        table.ana, draft, "rank", ranking="stats", ranked="Physical", place=2
    ).sheet.problems


def test_lowering_talent_keeps_the_disciplines(table):
    lowered = table.edit(
        table.ana, table.draft(table.ana, dots=MAGE), "dots", trait="stat|Magical Talent", to=2
    )
    assert lowered.sheet.disciplines["Fury"].dots == 3
    assert lowered.sheet.problems == [
        "Disciplines: 4 spent, but Magical Talent 2 gives 2. That is 2 too many."
    ]


def test_a_fourth_dot_in_a_discipline_needs_approval(table):
    draft = table.draft(table.ana, dots={"Magical Talent": 4, "Fury": 4})
    table.ana.do(draft.url("finish"))
    assert fresh(draft).status == "submitted"
    table.guide.do(draft.url("approve"), digest=draft.build_digest)
    assert fresh(draft).exceptions == ["Fury is 4, and no discipline starts above 3."]


def test_only_a_bonus_point_buys_a_fifth_dot(table):
    draft = table.draft(table.ana, dots={"Strength": 4})
    assert "before bonus points" in table.ana.refused(edit_path(draft, "dots"), trait="stat|Strength", to=5)
    assert "nothing passes 5" in table.ana.refused(edit_path(draft, "bonus"), trait="stat|Strength", to=2)
    sheet = table.edit(table.ana, draft, "bonus", trait="stat|Strength", to=1).sheet
    assert (sheet.stat("Strength"), sheet.purses.bonus_points.left, sheet.purses.stats["Physical"].left) == (
        5,
        1,
        8,
    )


def test_the_bonus_ranking_and_advantages(table):
    draft = table.draft(table.ana)
    sheet = table.edit(table.ana, draft, "rank", ranking="bonus", ranked="Skills", place=1).sheet
    assert (sheet.determination, sheet.purses.bonus_points.total, sheet.purses.bonus_skills.total) == (
        3,
        2,
        7,
    )
    left = [
        table.edit(table.ana, draft, "advantage", advantage=key, drop=drop).sheet.purses.bonus_points.left
        for key, drop in (("mentor", ""), ("mentor", ""), ("good name", ""), ("hunted", ""), ("mentor", "1"))
    ]
    assert left == [0, 0, -1, 1, 3]


def test_connections_are_named_unless_there_are_five_dots(table):
    draft = table.draft(table.ana, dots={"Connections": 4})
    assert "name at least one" in draft.sheet.problems[0]
    assert not table.edit(table.ana, draft, "bonus", trait="stat|Connections", to=1).sheet.problems


def test_in_a_low_population_game_each_dot_is_one_helper(table):
    Campaign.objects.update(house_rules={"low_population": True})
    draft = table.draft(table.ana, dots={"Connections": 2})
    fits = [
        not table.edit(table.ana, draft, "connection", who=who, station="Smith").sheet.problems
        for who in "ABC"
    ]
    assert fits == [False, True, False]


def test_a_tainted_character_keeps_to_gieden_or_roian(table):
    table.guide.do(table.mage.url("gieden-mark"), field="taints", text="Glass eyes")
    table.guide.do(table.mage.url("send-back"))
    assert "Tainted" in table.ben.refused(edit_path(table.mage, "header"), way="Roian")


@pytest.mark.parametrize(("trait", "price"), [("stat|Strength", 12), ("skill|bow", 2), ("skill|dodge", 4)])
def test_an_advance_costs_by_its_new_rating_and_can_be_undone(table, trait, price):
    path = table.terrence.url("advancement")
    assert f"costs {price} XP" in table.ana.refused(path, trait=trait)
    table.award(table.terrence, "xp", 20)
    table.ana.do(path, trait=trait)
    assert fresh(table.terrence).points["xp"] == 20 - price
    table.ana.do(path, undo=1)
    assert (fresh(table.terrence).build, fresh(table.terrence).points["xp"]) == (table.terrence.build, 20)


def test_disciplines_advance_only_with_talent(table):
    for persona in (table.terrence, table.mage):
        table.award(persona, "xp", 20)
    assert "never cast" in table.ana.refused(table.terrence.url("advancement"), trait="discipline|Fury")
    table.ben.do(table.mage.url("advancement"), trait="discipline|Fury")
    assert (fresh(table.mage).sheet.disciplines["Fury"].dots, fresh(table.mage).points["xp"]) == (4, 0)


@pytest.mark.parametrize(
    ("edit", "data"),
    [
        ("dots", {"trait": "stat|Luck", "to": 1}),
        ("dots", {"trait": "skill|flying", "to": 1}),
        ("dots", {"trait": "stat|Wisdom", "to": -1}),
        ("bonus", {"trait": "discipline|Fury", "to": 1}),
        ("rank", {"ranking": "stats", "ranked": "Skills", "place": 1}),
        ("header", {"way": "Both"}),
        ("header", {"age": "old"}),
        ("advantage", {"advantage": "wings"}),
        ("connection", {"who": "Pell"}),
    ],
)
def test_bad_edits_change_nothing(table, edit, data):
    draft = table.draft(table.ana, dots={})
    assert table.ana.refused(edit_path(draft, edit), **data)
    assert fresh(draft).build == draft.build


@pytest.mark.parametrize(
    "text", ["Claws 5, dodge 7, damage 1/2", "Claws: 5 dice Damage ½ Dodge Difficulty 7"]
)
def test_an_attack_is_read_as_typed_and_as_written(text):
    attack = read_attack(text)
    assert attack == read_attack(str(attack)) == Attack(name="Claws", dice=5, dodge_difficulty=7, rate="1/2")


@pytest.mark.parametrize(
    "block",
    [
        {"attacks": "Claws"},
        {"attacks": "Claws 0"},
        {"attacks": "Claws 5, hit 11"},
        {"attacks": "Claws 5, damage 1/4"},
        {"attacks": "Claws 5\nClaws 3"},
        {"ratings": "Strength 6"},
        {"ratings": "Flying 2"},
        {"health": 0},
    ],
)
def test_a_bad_stat_block_is_refused(table, block):
    assert table.guide.refused(table.url("new-npc"), name="Hound", count=1, **block)
    assert not table.campaign.personas.exists()


def test_a_crowded_sheet_prints_whole_with_its_name_on_every_page(table, worker):
    names = [f"Knack{number:02}" for number in range(60)]
    skills = {name: SkillCopy(key=name, name=name, group="Mental", stat="Wisdom") for name in names}
    helpers = tuple(Connection(name=f"Friend{number:02}", station="Smith") for number in range(40))
    build = table.mage.build.but(
        skills=skills, dots={f"skill|{name}": 1 for name in names}, connections=helpers
    )
    table.campaign.personas.update(build_json=build.model_dump_json())
    pdf = PdfReader(BytesIO(table.ben.get(table.mage.url("sheet-pdf")).content))
    pages = [page.extract_text() for page in pdf.pages]
    assert all("Mira" in page for page in pages)
    assert [
        word
        for word in (*names, *(offers.name for offers in helpers), "Subterfuge")
        if word not in "".join(pages)
    ] == []
