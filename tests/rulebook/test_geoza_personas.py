import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulebook import geoza
from rulebook.geoza import Rating


def test_notation_and_effective_ratings():
    physique = geoza.read_rating("Physique (Constitution) 3 (+1)")
    assert [physique.effective(name) for name in ("Physique", "Strength", "Constitution")] == [3, 3, 4]
    coordination = Rating("Coordination", 4, (1, 2))
    assert str(coordination) == "Coordination (Dexterity, Quickness) 4 (+1,+2)"
    assert (coordination.effective("Dexterity"), coordination.effective("Quickness")) == (5, 6)
    assert str(Rating("Aura", 2)) == "Aura 2"


def test_an_absent_attribute_has_no_pool_whatever_its_edges():
    assert Rating("Insight", 0, (2, 0)).effective("Source") == 0


@given(st.sampled_from(list(geoza.EDGES)), st.integers(0, 12), st.integers(-4, 4), st.integers(-4, 4))
def test_notation_reads_back(attribute, value, first, second):
    rating = Rating(attribute, value, (first, second))
    assert geoza.read_rating(str(rating)) == rating


@pytest.mark.parametrize(
    "typed",
    ["coordination(quickness,dexterity)4(−2,1)", " COORDINATION (Dexterity, Quickness): 4 ( +1, –2 )"],
)
def test_notation_as_people_type_it(typed):
    assert geoza.read_rating(typed) == Rating("Coordination", 4, (1, -2))


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("Luck 3", "Luck is not an Attribute"),
        ("Physique (Logic) 3 (+1)", "Logic is not an Edge of Physique"),
        ("Physique 3 (+1)", "Name each Edge"),
        ("Physique (Strength) 3 (+)", "modifier of Strength"),
        ("Physique", "Write a rating like"),
    ],
)
def test_bad_notation_says_why(typed, reason):
    with pytest.raises(ValueError, match=reason):
        geoza.read_rating(typed)


def test_aria_values_halve_away_from_zero():
    assert [geoza.from_aria(value) for value in (8, 7, 0, -3, -4)] == [4, 4, 0, -2, -2]


def test_frame_counts_only_the_sign_of_each_edge():
    assert geoza.frame(physique=3, strength=1, constitution=0, modifier=2) == 9
    assert geoza.frame(physique=3, strength=2, constitution=2, modifier=4) == 12
    assert geoza.frame(physique=2, strength=-2, constitution=-1, modifier=1) == 3


def test_an_average_man():
    assert geoza.frame(physique=2, strength=0, constitution=0, modifier=2) == 6
    assert geoza.weight(frame=6, height=6, somatype=5) == 156
    assert geoza.trauma_resistance(156) == 3


def test_weight_by_somatype():
    weights = [geoza.weight(5, 6, somatype) for somatype in range(1, 11)]
    assert weights == [77, 99, 121, 137.5, 143, 165, 187, 220, 253, 275]


def test_obese_takes_two_from_dexterity_and_quickness():
    obese = geoza.SOMATYPES[10]
    assert (obese.name, obese.modifier, obese.edges) == ("Obese", -2, ("Dexterity", "Quickness"))
    assert Rating("Coordination", 2, (-2, -2)).effective("Dexterity") == 0


def test_trauma_resistance_at_each_boundary():
    ceilings = (20, 40, 60, 100, 160, 260, 420, 680, 1100, 1780, 2880, 4660)
    assert [geoza.trauma_resistance(pounds) for pounds in ceilings] == list(range(-1, 11))
    assert [geoza.trauma_resistance(pounds + 0.5) for pounds in ceilings] == [*range(11), 10]


def test_heights_in_feet():
    assert [geoza.height_range(height) for height in (1, 2, 6, 10, 11)] == [
        "up to 3'5\"",
        "3'6\" to 3'10\"",
        "5'2\" to 5'6\"",
        "6'10\" to 7'2\"",
        "7'3\" and over",
    ]


@pytest.mark.parametrize(("height", "somatype"), [(0, 5), (12, 5), (6, 0), (6, 11)])
def test_impossible_bodies_are_refused(height, somatype):
    with pytest.raises(ValueError, match="runs from"):
        geoza.weight(6, height, somatype)


def test_development_points():
    assert geoza.development_points(25) == 175
    assert geoza.development_points(25, base=80, per_year=3) == 155


def test_age_bands():
    bands = [geoza.age_band(age) for age in (12, 13, 30, 45, 60, 80, 81)]
    assert bands == ["Child", "Adolescent", "Young", "Adult", "Old", "Elderly", "Venerable"]
