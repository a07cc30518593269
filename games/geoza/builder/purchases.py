"""Buying a trait: with DP in the builder, or with XP in play."""

from collections.abc import Mapping
from typing import Any

from django import forms

from campaigns.models import Seat
from personas.base_builds import Advance, ShownRating
from rulebook import geoza
from toolkit.forms import KeyField, LineField
from toolkit.refusals import Refusal, valid
from toolkit.text import folded

from ..library.copies import LIMITS, AspectCopy, SkillCopy
from ..library.library import Library
from ..sheet.build import Build, Trait, tidied, with_copies
from ..sheet.ratings import price_of
from ..sheet.sheet import Sheet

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


class AdvanceForm(TraitForm, ShownRating):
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
    item = item_for(trait, sheet, seat)
    if item.takes_subject and not trait.subject:
        raise Refusal(f"{item.name} needs a subject. Type one, then add it.")
    if getattr(item, "raises_cap", False):
        trait = trait._replace(subject=trait.subject.title())
        if trait.subject not in geoza.EDGES:
            raise Refusal(f"{item.name} names one Attribute, such as Physique.")
    subject = trait.subject if item.takes_subject else ""
    return namesake(trait.kind, item.named(subject), sheet, seat) or Trait(trait.kind, trait.key, subject)


def item_for(trait: Trait, sheet: Sheet, seat: Seat) -> SkillCopy | AspectCopy:
    """A skill or Aspect that is on the sheet, or else offered to this seat."""
    if held := sheet.items[trait.kind].get(trait.key):
        return held
    offered = Library(seat.campaign).of_kind(trait.kind).take(trait.key, seat)
    return sheet.build.copies(trait.kind).get(trait.key, offered)


def namesake(kind: str, name: str, sheet: Sheet, seat: Seat) -> Trait | None:
    """What already has this whole name: “… Lore” with the subject Spirit is the skill Spirit Lore."""
    wanted, contents = folded(name), Library(seat.campaign).of_kind(kind)
    for rated in sheet.rated.values():
        if rated.trait.kind == kind and folded(rated.name) == wanted:
            return rated.trait
    key = contents.keys_by_name.get(wanted, "")
    is_whole = key in contents.offered_to(seat) and not contents.all[key].takes_subject
    return Trait(kind, key) if is_whole else None


def with_values(build: Build, seat: Seat, wanted: Mapping[Trait, int]) -> Build:
    """Buy or sell steps until each trait shows the wanted value on the sheet."""
    sheet, bought = Sheet(build), dict(build.bought)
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
    return with_copies(build.but(bought=bought), Library(seat.campaign))


def still_typed(sheet: Sheet) -> tuple[str, ...]:
    """The traits from paper that have not since been taken off the sheet."""
    held = {str(trait) for trait, rated in sheet.rated.items() if rated.value}
    return tuple(trait for trait in sheet.build.typed if trait in held)


def keeping_typed(before: Build, after: Build) -> Build:
    """Ratings from paper already count every template and pick, so what was bought makes way for those."""
    if not before.typed:
        return after
    was, now, bought = Sheet(before).rated, Sheet(after).rated, dict(after.bought)
    spellings = {Trait.read(text).identity: text for text in bought}
    skills, aspects = dict(after.skills), dict(after.aspects)
    typed = still_typed(Sheet(before))
    for trait in map(Trait.read, typed):
        old, new = was[trait], now.get(trait)
        if old.value != (new.value if new else 0):
            given = new.value - new.bought if new else 0
            bought[spellings.get(trait, str(old.trait))] = old.value - given
            if trait.kind == "skill":
                skills.setdefault(trait.key, before.skills[trait.key])
            elif trait.kind == "aspect":
                aspects.setdefault(trait.key, before.aspects[trait.key])
    bought = {text: steps for text, steps in bought.items() if steps}
    return tidied(after.but(bought=bought, typed=typed, skills=skills, aspects=aspects))


def advanced(build: Build, seat: Seat, choice: Mapping[str, Any]) -> Build:
    library, form, sheet = Library(seat.campaign), valid(AdvanceForm(choice)), Sheet(build)
    if not library.rules.xp_advances:
        raise Refusal("In this campaign, XP does not buy advances.")
    trait = checked(form.named_trait(), sheet, seat)
    if held := sheet.rated.get(trait.identity):
        _require_within_limits(trait, held.value + 1)
    form.require_still(held.value if held else 0)
    if trait == Trait("attribute", "Faith") and not sheet.attributes["Faith"].value:
        build = build.but(faith_object=form.cleaned_data["faith_object"] or build.faith_object)
    # The price may need the library's copy, which is taken only once the build mentions it.
    mentioning = with_copies(
        build.but(advances=(*build.advances, Advance(trait=str(trait), price=0))), library
    )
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
