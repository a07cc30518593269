"""Reading a sheet over: what it lacks, which rules it breaks, and its values by name."""

from collections.abc import Iterator, Mapping
from functools import cached_property

from rulebook import geoza
from rulebook.geoza.chances import LARGEST_POOL
from toolkit.text import number, signed

from ..library.house_rules import vocation_price
from .bill import Bill, bill_for
from .build import Trait
from .sheet import EDGE_CAP, SKILL_CAP, Sheet


class ReviewedSheet(Sheet):
    @cached_property
    def bill(self) -> Bill:
        return bill_for(self)

    @property
    def missing(self) -> list[str]:
        age = ["Give an age, under Concept."] if self.build.age is None else []
        return age + ([] if self.build.heritage else ["Choose a Heritage."])

    @cached_property
    def problems(self) -> list[str]:
        return list(_problems(self)) if self.build.has_budget else []

    @cached_property
    def facts(self) -> dict[str, str]:
        build, figure = self.build, self.figure
        values: dict[str, object] = {
            "Concept": build.concept,
            "Age": "" if build.age is None else build.age,
            "Heritage": build.heritage.name if build.heritage else "",
            "Vocations": ", ".join(vocation.name for vocation in build.vocations),
        }
        for name, rated in self.ratings.items():
            values[name] = rated.value if name in geoza.EDGES else signed(rated.value)
        values["Object of Faith"] = self.faith_object
        for row in self.skills:
            untrained = ", untrained" if row.skill.untrained else ""
            values[_called(row.name, "skill")] = f"{row.rank} ({' or '.join(row.skill.rolls_on)}{untrained})"
            values[f"{row.name} Specializations"] = ", ".join(rated.name for rated in row.specializations)
        values |= {_called(held.rated.name, "Aspect"): held.rated.value for held in self.aspects}
        values |= {
            "Renown": self.renown.value,
            "Renown for": build.renown_note,
            "Body": figure.body.label,
            "Height": figure.height,
            "Somatype": geoza.SOMATYPES[figure.somatype].name,
            "Frame": number(figure.frame),
            "Weight": f"{figure.weight} lb",
            "Trauma Resistance": number(figure.trauma_resistance),
            "Myth Pool": self.myth_pool,
            "DP left": number(self.bill.left) if build.has_budget else "",
        }
        values |= {
            str(info.title): getattr(build.prices, name)
            for name, info in type(build.prices).model_fields.items()
        }
        return {label: str(value) for label, value in values.items()}

    @cached_property
    def terms(self) -> dict[str, tuple[str, str]]:
        return dict(_all_terms(self))

    @property
    def is_possible(self) -> bool:
        return max(map(self.pool, geoza.ATTRIBUTE_OF)) <= LARGEST_POOL


def _problems(sheet: ReviewedSheet) -> Iterator[str]:
    if sheet.bill.left < 0 and sheet.build.age is not None:
        yield f"It spends {-sheet.bill.left} DP more than the {sheet.bill.total} that it has."
    yield from (question.problem for question in sheet.questions if not question.answer)
    if sheet.build.heritage:
        yield from _attribute_problems(sheet)
        yield from _body_problems(sheet)
    needed = sheet.build.prices.specialization_needs
    for row in sheet.skills:
        if row.rank > SKILL_CAP:
            yield f"{row.name} is {row.rank}, and skills stop at {SKILL_CAP}."
        if row.specializations and row.rank < needed:
            yield f"A Specialization needs {row.name} at {needed}."
    for held in sheet.aspects:
        if held.rated.value > held.aspect.max_rank:
            yield f"{held.rated.name} is {held.rated.value}, and it stops at {held.aspect.max_rank}."
        if held.aspect.unfavorable and held.rated.bought < 0:
            yield f"{held.rated.name} comes with a template at {held.rated.from_templates}, and is lowered."


def at_their_caps(sheet: Sheet) -> Iterator[Trait]:
    """The traits of which one more step would be one of the `problems`."""
    for name, rating in sheet.attributes.items():
        if rating.value >= sheet.cap(name):
            yield sheet.ratings[name].trait
        for edge, printed in rating.modifiers.items():
            if _is_past_cap(sheet, edge, printed + 1) or rating.absent:
                yield sheet.ratings[edge].trait
    for row in sheet.skills:
        if row.rank >= SKILL_CAP:
            yield row.rated.trait
        if row.rank < sheet.build.prices.specialization_needs:
            yield row.rated.trait._replace(kind="specialization")
    yield from (held.rated.trait for held in sheet.aspects if held.rated.value >= held.aspect.max_rank)


def _is_past_cap(sheet: Sheet, edge: str, printed: int) -> bool:
    own = printed - geoza.SOMATYPES[sheet.figure.somatype].modifier_of(edge)
    return own != sheet.ratings[edge].from_templates and abs(own) > EDGE_CAP


def _attribute_problems(sheet: Sheet) -> Iterator[str]:
    somatype = geoza.SOMATYPES[sheet.figure.somatype]
    for name, rating in sheet.attributes.items():
        if rating.value > (cap := sheet.cap(name)):
            lacks_aspect = (rating.value, cap) == (6, 5)
            remedy = "A 6 needs an Aspect that allows it." if lacks_aspect else f"It stops at {cap}."
            yield f"{name} is {rating.value}. {remedy}"
        if rating.value < 1 and name not in geoza.OPTIONAL_ATTRIBUTES:
            yield f"{name} is 0, and everyone has at least 1."
        for edge, printed in rating.modifiers.items():
            own = printed - somatype.modifier_of(edge)
            from_templates = sheet.ratings[edge].from_templates
            if _is_past_cap(sheet, edge, printed):
                yield f"{edge} is bought to {signed(own)}, and Edges run from −{EDGE_CAP} to +{EDGE_CAP}."
            if own != from_templates and rating.absent:
                yield f"{edge} does nothing without {name}."
    if sheet.attributes["Faith"].value and not sheet.faith_object:
        yield "Faith must name its object."


def _body_problems(sheet: Sheet) -> Iterator[str]:
    figure = sheet.figure
    for name, value, span in (
        ("Height", figure.height, figure.body.height),
        ("Somatype", figure.somatype, figure.body.somatype),
    ):
        if not span.low <= value <= span.high:
            yield f"{name} is {value}, and this Heritage runs from {span.low} to {span.high}."


def _called(name: str, noun: str) -> str:
    """A campaign may have a skill called Perception, or Height."""
    return name if noun in name.split() else f"{name} {noun}"


def _all_terms(sheet: Sheet) -> Iterator[tuple[str, tuple[str, str]]]:
    build, body = sheet.build, sheet.figure.body
    for key, aspect in build.aspects.items():
        if key in sheet.items["aspect"]:
            price = build.prices.of(aspect)
            rank = f"{'gives' if aspect.unfavorable else 'costs'} {abs(price)} DP"
            values = {"a rank": rank, "highest rank": aspect.max_rank}
            yield from _terms(f"aspect|{key}", aspect.name, values)
    for vocation in build.vocations:
        price = vocation_price(vocation, build.prices, build.aspects)
        yield from _terms(f"vocation|{vocation.key}", vocation.name, {"price": f"{price} DP"})
    if heritage := build.heritage:
        values = {"price": f"{heritage.price} DP"}
        values |= {f"{name} cap": heritage.caps.get(name, "usual") for name in geoza.EDGES}
        yield from _terms(f"heritage|{heritage.key}", heritage.name, values)
        values = {
            name: f"{span.low} to {span.high}, average {span.average}"
            for name, span in (("Height", body.height), ("Somatype", body.somatype))
        }
        yield from _terms(f"body|{heritage.key}|{body.label}", heritage.name, values)


def _terms(key: str, name: str, values: Mapping[str, object]) -> Iterator[tuple[str, tuple[str, str]]]:
    return ((f"{key}|{label}", (f"{name}: {label}", str(value))) for label, value in values.items())
