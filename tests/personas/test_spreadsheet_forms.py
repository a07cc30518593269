"""Lists as people really save and type them."""

import pytest

from personas.hooks import shelf_of
from personas.spreadsheets.rows_to_items import preview_of
from toolkit.refusals import Refusal


@pytest.fixture
def read(table):
    campaign = table.campaign
    return lambda text, slug="skills": preview_of(text, shelf_of(campaign, slug), campaign)


SKILL_LISTS = {
    "clean": "Name,Rolls on,Untrained,Subject\nWrestling,Coord or Phys,yes,none\nCant,Logic,no,after",
    "pasted": "Wrestling (U)\tCoordination or Physique\r\n“Cant: X”\tLogic\r\n",
    "semicolons": "sep=;\nSKILL;ATTRIBUTE;U\nWrestling;COORDINATION / PHYSIQUE;x\nCant: X;logic;",
    "title and gaps": "Skills, v2\t\n\n\tStat\tName\n\tCoord, Phys (U)\tWrestling\n\t\n\tLog.\tCant:",
    "title": "Skills\nName,Default\nWrestling (u),Coordination/Physique\nCant (X),Intellect (Logic)",
    "names last": "Coordination or Physique;U;Wrestling\nLogic;;Cant: …",
    "typed": "• Wrestling (U) – Coordination or Physique\n• Cant: X (Logic)",
    "curly cells": "“Wrestling (U)”, “Coordination, Physique”\n“Cant: X”, “Logic”",
    "trained column": "Skill,Attribute,Trained?\nWrestling,Coord or Phys,FALSE\nCant: X,Logic,TRUE",
    "markdown": "```\n| Name | Attr |\n|-|-|\n| Wrestling (U) | Coord or Phys |\n| Cant: X | Logic |\n```",
    "two pages": "Name,Edge\nWrestling (U),Coord or Phys\nName,Edge\nCant: X,Logic\nCant: X,Logic",
    "export without header": "Wrestling,Coordination or Physique,yes,none,,no\nCant,Logic,no,after,,no",
}


@pytest.mark.parametrize("form", SKILL_LISTS)
def test_every_form_of_a_skill_list_reads_alike(read, form):
    preview = read(SKILL_LISTS[form])
    assert preview.problems == []
    assert [
        (line.item.name, line.item.rolls_on, line.item.untrained, line.item.subject) for line in preview.new
    ] == [
        ("Wrestling", ("Coordination", "Physique"), True, ""),
        ("Cant", ("Logic",), False, "after"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        *(
            f"Aspect;Cost (DP)\nCursed;{price}"
            for price in ("-2", "−2", "–2", "— 2", "(2)", "2-", "-2,00", "'-2", "-2 DP")
        ),
        "Name,Price,Type\nCursed,2,Flaw",
        "Name,Price,Unfavourable\nCursed,-2,",
        "Cursed\t−2",
        "Cursed (−2)",
        "Cursed -2",
    ],
)
def test_a_negative_price_is_an_unfavorable_aspect(read, text):
    [line] = read(text, "aspects").new
    assert (line.item.name, line.item.price, line.item.unfavorable) == ("Cursed", 2, True)


@pytest.mark.parametrize("cell", ['"Ahoy", they say', "“Ahoy”", 'Fore, aft; and 6" nails', "- a dash"])
def test_a_pasted_description_keeps_its_marks(read, cell):
    assert read(f"Sailing\tCoordination\t{cell}\nX Law\tLogic\tCourts").new[0].item.description == cell


@pytest.mark.parametrize(
    ("slug", "text", "problem"),
    [
        ("skills", "Name,Stat\nFoil,Str", "Row 2: “Str” under Rolls on could be Strength or Structure."),
        ("skills", "Name,Stat\nCombat\nFoil,Aura", "Row 2: “Combat” needs something under Rolls on."),
        ("skills", "Name,Stat\n,Aura", "Row 2: It has no name."),
        ("skills", "Name,Stat\nFoil,Aura (Logic)", "names two ratings"),
        (
            "skills",
            "Name,Stat,U\nFoil (U),Aura,no",
            "“Foil (U)” under Name and “no” under Untrained disagree.",
        ),
        (
            "skills",
            "Name,Stat,Notes\nFoil,Aura,Thin, and sharp",
            "Row 2: “and sharp” is past the last header.",
        ),
        ("skills", "Foil,Aura\nfoil,Logic", "Row 2: foil is also in row 1, and they differ."),
        ("skills", f"{'n' * 61},Aura", "at most 60 characters"),
        ("aspects", "Name,Price,Unfavorable\nCursed,-2,no", "disagree"),
        ("aspects", "Name;Price\nRich;1.000", "“1.000” under Price is not a whole number."),
        (
            "aspects",
            "Name,Price\nRich,1\nTotal,1",
            "Row 3: “Total” under Name looks like a formula's result.",
        ),
        ("aspects", "Name,Price\nRich,1-3", "is not a whole number"),
        ("aspects", "Name,Max\nRich,50", "“Rich” under Highest rank: Enter a whole number from 1 to 20."),
    ],
)
def test_a_problem_row_is_named_with_its_cause(read, slug, text, problem):
    [found] = read(text, slug).problems
    assert problem in found


@pytest.mark.parametrize(
    ("slug", "text", "cause"),
    [
        ("skills", 'Name,Stat\n"Foil,Aura\nBow,Aura', "Row 2 has a cell that opens with a quotation mark"),
        ("skills", "Name,Attribute,Edge\nFoil,Coordination,Dexterity", "could both be Rolls on"),
        ("skills", "Thing,Attribute,Notes\nFoil,Aura,", "no column called Name"),
        ("skills", "Name,Attribute", "no rows under it"),
        ("aspects", "Rich,2,3\nPoor,1,1", "column C (“3”) could be more than one thing"),
    ],
)
def test_an_ambiguous_list_is_refused_with_its_cause(read, slug, text, cause):
    with pytest.raises(Refusal) as refusal:
        read(text, slug)
    assert cause in str(refusal.value)


def test_all_that_is_passed_over_is_named(read):
    assert read("Our list\nName,Page,Stat\nFoil,12,Aura\nFoil,12,Aura").notes == [
        "Column B (“Page”) is unknown, so it is not read.",
        "Row 1 (“Our list”) is above the header, so it is not read.",
        "Row 4 repeats row 3, so it is read once.",
    ]
