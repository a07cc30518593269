"""Geoza, by Paul Briscoe. docs/rulebook.md describes these names."""

from .attributes import ATTRIBUTE_OF, EDGES, OPTIONAL_ATTRIBUTES, Rating, from_aria, read_rating
from .body import SOMATYPES, Somatype, frame, height_range, trauma_resistance, weight
from .chances import chance, odds
from .degrees import Degree
from .development import age_band, development_points
from .dice import Die, Outcome, resolve, shift
from .myth import MYTH_POOL, lapsing, myth_offers

__all__ = [
    "ATTRIBUTE_OF",
    "EDGES",
    "MYTH_POOL",
    "OPTIONAL_ATTRIBUTES",
    "SOMATYPES",
    "Degree",
    "Die",
    "Outcome",
    "Rating",
    "Somatype",
    "age_band",
    "chance",
    "development_points",
    "frame",
    "from_aria",
    "height_range",
    "lapsing",
    "myth_offers",
    "odds",
    "read_rating",
    "resolve",
    "shift",
    "trauma_resistance",
    "weight",
]
