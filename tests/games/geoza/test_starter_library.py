"""The starter library against what the author published."""

import pytest

from games.geoza.library.library import Library

HUMAN = {"Physique": 2, "Coordination": 2, "Intellect": 2, "Charisma": 2, "Aura": 2, "Faith": 2}
HUMAN_BODIES = [("Male", 2, (6, 5, 7), (5, 3, 8)), ("Female", 1, (5, 4, 6), (4, 2, 7))]


@pytest.fixture
def library(table):
    return Library(table.campaign)


def bodies(heritage):
    return [
        (
            body.label,
            body.frame,
            *((span.average, span.low, span.high) for span in (body.height, body.somatype)),
        )
        for body in heritage.bodies
    ]


@pytest.mark.parametrize(
    ("key", "price", "contents", "recommends"),
    [
        (
            "merochasan",
            10,
            "Merochas Lore 5; Language: Merochasan 5; Streetwise 3 or Bribery 3 or Boating 3;"
            " Resistance to Disease 5; Superstition (Undead) 2;"
            " Strong Stomach 2 or Weather Sense 2 or Ingenuity 2 or Weakness 2",
            (),
        ),
        (
            "telrakan",
            7,
            "Lore 5; Language 5; Animal Handling 3 or Craft: Farming 3 or Wilderness 3; Fortune 2;"
            " Superstition (Undead) 2",
            ("adversary", "strong stomach"),
        ),
    ],
)
def test_the_jalani_heritages(library, key, price, contents, recommends):
    heritage = library.heritages.all[key]
    assert "; ".join(library.grant_names(heritage)).split() == contents.split()
    assert (heritage.price, heritage.ratings, heritage.recommends) == (price, HUMAN, recommends)
    assert (heritage.faith_object, bodies(heritage)) == ("Jalani Pantheon", HUMAN_BODIES)
    assert library.heritages.rows[key].origin == "published"


def test_the_partly_published_heritages(library):
    poyazuni, hsytha = library.heritages.all["poyazuni"], library.heritages.all["hsytha"]
    assert (poyazuni.price, poyazuni.grants) == (0, ())
    assert [body[2:] for body in bodies(poyazuni)] == [((8, 7, 9), (4, 3, 5)), ((7, 6, 8), (4, 3, 5))]
    assert [body.frame for body in hsytha.bodies] == [4]
    assert {library.heritages.rows[key].origin for key in ("poyazuni", "hsytha")} == {"partly"}


def test_only_the_authors_numbers_are_marked_as_published(library):
    def published(contents):
        return [item for key, item in contents.all.items() if contents.rows[key].origin == "published"]

    assert {skill.name: skill.rolls_on for skill in published(library.skills) if skill.untrained} == {
        "Athletics": ("Physique",),
        "Awareness": ("Empathy",),
        "Blind Fighting": ("Perception",),
        "Brawl": ("Coordination", "Physique"),
        "Dodge": ("Coordination",),
        "Guile": ("Charisma",),
        "Improvisation": ("Charisma",),
        "Influence": ("Charisma",),
    }
    assert {aspect.name: library.rules.of(aspect) for aspect in published(library.aspects)} == {
        "Illegitimate but Acknowledged": -1,
        "Illegitimate and Unacknowledged": -3,
    }
    assert {row.origin for row in library.vocations.rows.values()} == {"sample"}


def test_the_names_in_use_are_there(library):
    skills = "riding, tracking, dual weapons, mounted combat, spirit lore, sorcery lore"
    aspects = (
        "ally, contacts, enhanced sense, good memory, fast learner, born leader, heirloom,"
        " addictive personality, delusions"
    )
    for contents, names in ((library.skills, skills), (library.aspects, aspects)):
        assert {contents.rows[name].origin for name in names.split(", ")} == {"partly"}


def test_every_vocation_is_legal_with_a_free_heritage(table, library):
    for key in library.vocations.all:
        assert table.edit(table.ana, table.draft(table.ana), "vocation", vocation=key).sheet.problems == []
