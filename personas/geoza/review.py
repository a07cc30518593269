"""Reading a sheet over: what it lacks, which rules it breaks, and its values by name."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from campaigns.formats import number, signed
from rulebook import geoza

if TYPE_CHECKING:
    from .sheet import Sheet

EDGE_CAP = 2


def missing(sheet: "Sheet") -> Iterator[str]:
    if sheet.build.age is None:
        yield "Give an age, under Concept."
    if not sheet.build.heritage:
        yield "Choose a Heritage."


def problems(sheet: "Sheet", skill_cap: int) -> Iterator[str]:
    if sheet.bill.left < 0 and sheet.build.age is not None:
        yield f"It spends {-sheet.bill.left} DP more than the {sheet.bill.total} that it has."
    for question in sheet.questions:
        if not question.answer:
            yield f"{question.template.name}: {'choose' if question.options else 'name'} {question.label}."
    if sheet.build.heritage:
        yield from _attribute_problems(sheet)
        yield from _body_problems(sheet)
    needed = sheet.build.prices.specialization_needs
    for row in sheet.skills:
        if row.rank > skill_cap:
            yield f"{row.name} is {row.rank}, and skills stop at {skill_cap}."
        if row.specializations and row.rank < needed:
            yield f"A Specialization needs {row.name} at {needed}."
    for held in sheet.aspects:
        if held.rated.value > held.aspect.max_rank:
            yield f"{held.rated.name} is {held.rated.value}, and it stops at {held.aspect.max_rank}."
        if held.aspect.unfavorable and held.rated.bought < 0:
            yield f"{held.rated.name} comes with a template at {held.rated.from_templates}, and is lowered."


def _attribute_problems(sheet: "Sheet") -> Iterator[str]:
    somatype = geoza.SOMATYPES[sheet.figure.somatype]
    for name, rating in sheet.attributes.items():
        if rating.value > (cap := sheet.cap(name)):
            remedy = (
                "A 6 needs an Aspect that allows it."
                if (rating.value, cap) == (6, 5)
                else f"It stops at {cap}."
            )
            yield f"{name} is {rating.value}. {remedy}"
        if rating.value < 1 and name not in geoza.OPTIONAL_ATTRIBUTES:
            yield f"{name} is 0, and everyone has at least 1."
        for edge, printed in rating.modifiers.items():
            own = printed - somatype.modifier_of(edge)
            from_templates = sheet.ratings[edge].from_templates
            if own != from_templates and abs(own) > EDGE_CAP:
                yield f"{edge} is bought to {signed(own)}, and Edges run from −{EDGE_CAP} to +{EDGE_CAP}."
            if own != from_templates and rating.absent:
                yield f"{edge} does nothing without {name}."
    if sheet.attributes["Faith"].value and not sheet.faith_object:
        yield "Faith must name its object."


def _body_problems(sheet: "Sheet") -> Iterator[str]:
    figure = sheet.figure
    for name, value, span in (
        ("Height", figure.height, figure.body.height),
        ("Somatype", figure.somatype, figure.body.somatype),
    ):
        if not span.low <= value <= span.high:
            yield f"{name} is {value}, and this Heritage runs from {span.low} to {span.high}."


def facts(sheet: "Sheet") -> dict[str, str]:
    build, figure = sheet.build, sheet.figure
    values: dict[str, object] = {
        "Concept": build.concept,
        "Age": "" if build.age is None else build.age,
        "Heritage": build.heritage.name if build.heritage else "",
        "Vocations": ", ".join(vocation.name for vocation in build.vocations),
    }
    for name, rated in sheet.ratings.items():
        values[name] = rated.value if name in geoza.EDGES else signed(rated.value)
    values["Object of Faith"] = sheet.faith_object
    for row in sheet.skills:
        untrained = ", untrained" if row.skill.untrained else ""
        # A campaign may have a skill called Perception, or Height.
        values[f"{row.name} skill"] = f"{row.rank} ({' or '.join(row.skill.rolls_on)}{untrained})"
        values[f"{row.name} Specializations"] = ", ".join(rated.name for rated in row.specializations)
    values |= {f"{held.rated.name} Aspect": held.rated.value for held in sheet.aspects}
    values |= {
        "Renown": sheet.renown.value,
        "Renown for": build.renown_note,
        "Body": figure.body.label,
        "Height": figure.height,
        "Somatype": geoza.SOMATYPES[figure.somatype].name,
        "Frame": number(figure.frame),
        "Weight": f"{figure.weight} lb",
        "Trauma Resistance": number(figure.trauma_resistance),
        "Myth Pool": sheet.myth_pool,
        "DP left": number(sheet.bill.left) if build.has_budget else "",
    }
    values |= {
        str(info.title): getattr(build.prices, name) for name, info in type(build.prices).model_fields.items()
    }
    return {label: str(value) for label, value in values.items()}
