"""A quick opponent or a Nuameii, from a few typed lines."""

import re

from django import forms

from campaigns.models import Seat
from personas.base_builds import Edit
from rulebook import gieden
from toolkit.forms import WholeNumberField
from toolkit.refusals import Refusal
from toolkit.text import folded

from ..library.house_rules import HouseRules
from ..library.library import skills_of
from ..sheet.build import Attack, Build, StatBlock, Trait, tidied
from .edits import require_short
from .purchases import with_dots

MOST_DICE = 20

_RATING = re.compile(r"(.+?):? ([0-5])")
_ATTACK = re.compile(r"([^,]{1,40}?)[:,]? ([0-9]{1,2}) ?(?:d10|dice|die|d)?(?:[, ]+(.*))?", re.IGNORECASE)
_DETAIL = re.compile(r"(hit|dodge) (?:difficulty )?([0-9]{1,2})\b|damage (1/3|1/2|1|2)(?![0-9/.])")
_BUILT_IN = {folded(name): Trait("stat", name) for name in gieden.GROUP_OF} | {
    folded(name): Trait("discipline", name) for name in gieden.DISCIPLINES
}


class StatBlockForm(Edit[Build]):
    nuameii = forms.BooleanField(required=False)
    initiative = WholeNumberField(0, 30, required=False)
    health = WholeNumberField(1, 99, label="Health boxes", required=False)
    physicality = WholeNumberField(0, gieden.MOST_DOTS, required=False)
    attacks = forms.CharField(max_length=2000, required=False)
    ratings = forms.CharField(label="Other dots", max_length=2000, required=False)

    def apply(self, build: Build, seat: Seat) -> Build:
        typed = self.cleaned_data
        dots = dict(_read_rating(part, seat) for part in _parts(typed["ratings"], "[,;\n]"))
        casts = any(count and trait.kind == "discipline" for trait, count in dots.items())
        if casts and dots.get(Trait("stat", "Magical Talent")) == 0:
            raise Refusal("With Magical Talent 0 it could never cast. Leave that out, or its disciplines.")
        physicality = Trait("stat", "Physicality")
        if typed["physicality"] is not None:
            dots[physicality] = typed["physicality"]
        block = StatBlock(
            is_nuameii=typed["nuameii"],
            initiative=typed["initiative"],
            health_boxes=typed["health"] or build.budget.health_boxes,
            tires=physicality in dots,
            attacks=tuple(map(read_attack, _parts(typed["attacks"], "[;\n]"))),
        )
        require_short(len(block.attacks), "attacks")
        if len({attack.name for attack in block.attacks}) < len(block.attacks):
            raise Refusal("Give each attack a name of its own.")
        # The form shows the whole block, so what it leaves out is gone.
        build = tidied(build.but(stat_block=block, dots={}))
        for trait, count in dots.items():
            build = with_dots(build, seat, trait, count)
        return build


def read_attack(text: str) -> Attack:
    """Reads what `str(attack)` writes. Only the name and the dice are required."""
    match = _ATTACK.fullmatch(text)
    rest = (match[3] or "").lower().replace("½", "1/2").replace("⅓", "1/3") if match else ""
    if not match or _DETAIL.sub("", rest).strip(", "):
        raise Refusal(
            f"Could not read the attack “{text}”. Write it like Claws 5, hit 6, dodge 7, damage 1/2."
        )
    details = _DETAIL.findall(rest)
    difficulties = {f"{name}_difficulty": int(number) for name, number, _ in details if name}
    low, high = HouseRules.difficulty_limits
    if not 1 <= int(match[2]) <= MOST_DICE or not all(
        low <= number <= high for number in difficulties.values()
    ):
        raise Refusal(f"{match[1]} needs 1 to {MOST_DICE} dice, and difficulties from {low} to {high}.")
    rate = next((rate for _, _, rate in details if rate), "1")
    return Attack.model_validate({"name": match[1], "dice": match[2], "rate": rate, **difficulties})


def _read_rating(text: str, seat: Seat) -> tuple[Trait, int]:
    match = _RATING.fullmatch(text)
    if not match:
        raise Refusal(f"Could not read “{text}”. Write a name and 0 to 5 dots, like Dexterity 3.")
    name = folded(match[1])
    if name in _BUILT_IN:
        return _BUILT_IN[name], int(match[2])
    if key := skills_of(seat.campaign).keys_by_name.get(name):
        return Trait("skill", key), int(match[2])
    raise Refusal(f"{match[1]} is not a Stat, a discipline or a skill in the library.")


def _parts(text: str, separators: str) -> list[str]:
    return [" ".join(part.split()) for part in re.split(separators, text) if part.strip()]
