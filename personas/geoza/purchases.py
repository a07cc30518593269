"""Buying a trait: with DP in the builder, or with XP in play."""

from collections.abc import Mapping
from typing import Any

from django import forms

from campaigns.forms import KeyField, LineField
from campaigns.models import Seat
from campaigns.refusals import Refusal, cleaned
from rulebook import geoza

from ..games import Advance
from .build import Build, Trait, stocked
from .library import Library
from .ratings import LIMITS, price_of
from .sheet import Sheet

TRAIT_LIMIT = 400


class SubjectField(LineField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=60, required=False, **options)

    def to_python(self, value: Any) -> str:
        return super().to_python(value).replace("|", "/")


class TraitForm(forms.Form):
    """Names a trait. A new subject or Specialization comes in a field of its own."""

    trait = KeyField(max_length=400)
    subject = SubjectField()
    specialty = SubjectField(label="Specialization")

    def named_trait(self) -> Trait:
        trait = Trait.read(self.cleaned_data["trait"])
        typed = {
            name: self.cleaned_data[name] for name in ("subject", "specialty") if self.cleaned_data[name]
        }
        return trait._replace(**typed)


class AdvanceForm(TraitForm):
    faith_object = LineField(label="Object of Faith", max_length=60, required=False)


def checked(trait: Trait, sheet: Sheet, seat: Seat) -> Trait:
    """The trait as the sheet already spells it, or else as a new one that this seat may take."""
    if held := sheet.rated.get(trait.identity):
        return held.trait
    if trait.kind not in ("skill", "specialization", "aspect") or max(map(len, trait[2:])) > 60:
        raise Refusal("That is not something a persona can have.")
    if trait.kind == "specialization":
        parent = sheet.rated.get(Trait("skill", trait.key, trait.subject).identity)
        if not (parent and trait.specialty):
            raise Refusal("Name the Specialization." if parent else "Take the skill first.")
        return trait._replace(subject=parent.trait.subject)
    copies: Mapping[str, Any] = sheet.build.aspects if trait.kind == "aspect" else sheet.build.skills
    item = copies.get(trait.key) or Library(seat.campaign).of_kind(trait.kind).take(trait.key, seat)
    if item.takes_subject and not trait.subject:
        raise Refusal(f"{item.name} needs a subject. Type one, then add it.")
    if getattr(item, "raises_cap", False):
        trait = trait._replace(subject=trait.subject.title())
        if trait.subject not in geoza.EDGES:
            raise Refusal(f"{item.name} names one Attribute, such as Physique.")
    return Trait(trait.kind, trait.key, trait.subject if item.takes_subject else "")


def with_values(build: Build, seat: Seat, wanted: Mapping[Trait, int]) -> Build:
    """Buy or sell steps until each trait shows the wanted value on the sheet."""
    sheet, bought = Sheet.of(build), dict(build.bought)
    spellings = {Trait.read(text).identity: text for text in bought}
    for asked, value in wanted.items():
        trait = checked(asked, sheet, seat)
        rated = sheet.rated.get(trait.identity)
        steps = value - (rated.value - rated.bought if rated else 0)
        _require_within_limits(trait, value)
        if trait.kind != "edge" and rated and steps < -rated.from_templates:
            raise Refusal(f"The rest of {rated.name} was bought with XP.")
        text = spellings.setdefault(trait.identity, str(trait))
        bought[text] = steps
    bought = {text: steps for text, steps in bought.items() if steps}
    if len(bought) > TRAIT_LIMIT:
        raise Refusal(f"A persona can buy at most {TRAIT_LIMIT} different things.")
    return stocked(build.but(bought=bought), Library(seat.campaign))


def advanced(build: Build, seat: Seat, choice: Mapping[str, Any]) -> Build:
    library, form, sheet = Library(seat.campaign), AdvanceForm(choice), Sheet.of(build)
    cleaned(form)
    if not library.rules.xp_advances:
        raise Refusal("In this campaign, XP does not buy advances.")
    trait = checked(form.named_trait(), sheet, seat)
    if held := sheet.rated.get(trait.identity):
        _require_within_limits(trait, held.value + 1)
    if trait == Trait("attribute", "Faith") and not sheet.attributes["Faith"].value:
        build = build.but(faith_object=form.cleaned_data["faith_object"] or build.faith_object)
    # The price may need the library's copy, which is stocked only once the build mentions it.
    mentioning = stocked(build.but(advances=(*build.advances, Advance(trait=str(trait), price=0))), library)
    if trait.kind == "aspect" and mentioning.aspects[trait.key].unfavorable:
        raise Refusal("An unfavorable Aspect cannot be traded for XP.")
    return mentioning.but(
        advances=(*build.advances, Advance(trait=str(trait), price=price_of(mentioning, trait)))
    )


def _require_within_limits(trait: Trait, value: int) -> None:
    low, high = LIMITS[trait.kind]
    if trait.kind == "specialization" and value > high:
        raise Refusal("That Specialization is already on the sheet.")
    if not low <= value <= high:
        raise Refusal(f"That {trait.kind} can only be from {low} to {high}, whatever is allowed.")
