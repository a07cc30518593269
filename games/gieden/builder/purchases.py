"""Putting dots on a trait: in the builder, or with XP in play."""

from collections.abc import Mapping
from typing import Any

from django import forms

from campaigns.models import Seat
from personas.base_builds import Advance, ShownRating
from rulebook import gieden
from toolkit.forms import KeyField
from toolkit.refusals import Refusal, cleaned

from ..library.house_rules import HouseRules
from ..library.library import rules_of, skills_of
from ..sheet.build import Build, Trait, tidied
from ..sheet.sheet import Rating, Sheet

SKILL_LIMIT = 200


class TraitForm(forms.Form):
    trait = KeyField(max_length=300)


class AdvanceForm(TraitForm, ShownRating):
    pass


def found(build: Build, seat: Seat, trait: Trait) -> tuple[Build, Rating]:
    """The trait's rating, and the build with its own copy of any skill that is new to it."""
    sheet = Sheet(build)
    if trait.kind == "skill":
        skill = build.skills.get(trait.key) or skills_of(seat.campaign).take(trait.key, seat)
        if len({*build.skills, skill.key}) > SKILL_LIMIT:
            raise Refusal(f"A character can have at most {SKILL_LIMIT} skills.")
        return build.but(skills=build.skills | {skill.key: skill}), sheet.skill_rating(skill)
    ratings = {"stat": sheet.stats, "discipline": sheet.disciplines}.get(trait.kind, {})
    if trait.key not in ratings:
        raise Refusal("That is not something a character can have.")
    return build, ratings[trait.key]


def with_dots(build: Build, seat: Seat, trait: Trait, dots: int) -> Build:
    """Place this many from the group's share. Bonus dots and advances stay on top of them."""
    build, rating = found(build, seat, trait)
    if trait.kind == "stat" and dots > gieden.STAT_CAP and not build.stat_block:
        raise Refusal(
            f"No Stat passes {gieden.STAT_CAP} before bonus points. Buy the fifth dot under Bonus points."
        )
    _require_room(rating, dots - rating.placed)
    return tidied(build.but(dots=_setting(build.dots, trait, dots)))


def with_bonus(build: Build, seat: Seat, trait: Trait, dots: int) -> Build:
    build, rating = found(build, seat, trait)
    if trait.kind == "discipline":
        raise Refusal("Bonus points do not buy disciplines. Raise Magical Talent instead.")
    _require_room(rating, dots - rating.bonus)
    return tidied(build.but(bonus_dots=_setting(build.bonus_dots, trait, dots)))


def next_price(sheet: Sheet, rules: HouseRules, rating: Rating) -> int:
    if rating.trait.kind == "discipline" and sheet.free_discipline_dots:
        return 0
    return rules.advance_price(rating.trait.kind, rating.dots + 1)


def advanced(build: Build, seat: Seat, choice: Mapping[str, Any]) -> Build:
    form, sheet = AdvanceForm(choice), Sheet(build)
    trait = Trait.read(cleaned(form)["trait"])
    build, rating = found(build, seat, trait)
    form.require_still(rating.dots)
    _require_room(rating, 1)
    if trait.kind == "discipline" and not sheet.stat("Magical Talent"):
        raise Refusal("With Magical Talent 0, a character can never cast.")
    price = next_price(sheet, rules_of(seat.campaign), rating)
    return build.but(advances=(*build.advances, Advance(trait=str(trait), price=price)))


def _require_room(rating: Rating, more: int) -> None:
    if rating.dots + more > gieden.MOST_DOTS:
        raise Refusal(
            f"{rating.name} would have {rating.dots + more} dots, and nothing passes {gieden.MOST_DOTS}."
        )


def _setting(dots: Mapping[str, int], trait: Trait, count: int) -> dict[str, int]:
    return {text: held for text, held in {**dots, str(trait): count}.items() if held}
