"""What a player has chosen for a persona. `sheet.py` works out all that follows from it."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple, TypeVar

from campaigns.models import Campaign
from personas.base_builds import BaseBuild
from toolkit.text import folded

from ..library.copies import AspectCopy, HeritageCopy, SkillCopy, TemplateCopy, VocationCopy
from ..library.house_rules import Prices
from ..library.library import Library
from .slots import realigned

T = TypeVar("T")


class Trait(NamedTuple):
    """Anything that is bought in steps. As text: `edge|Strength`, `skill|language|Merochasan`."""

    kind: str
    """attribute, edge, skill, specialization, aspect or renown."""
    key: str = ""
    subject: str = ""
    specialty: str = ""

    def __str__(self) -> str:
        return "|".join(self).rstrip("|")

    @classmethod
    def read(cls, text: str) -> "Trait":
        return cls(*text.split("|", 3))

    @property
    def identity(self) -> "Trait":
        """Equal for traits that differ only in how their subject was typed."""
        if not any(self[2:]):
            return self
        return Trait(self.kind, self.key, folded(self.subject), folded(self.specialty))


class Build(BaseBuild):
    prices: Prices
    has_budget: bool = True
    """An NPC has none, and breaks no rule."""
    concept: str = ""
    age: int | None = None
    heritage: HeritageCopy | None = None
    vocations: tuple[VocationCopy, ...] = ()
    choices: dict[str, str] = {}
    """Templates' picks and subjects, by slot. They outlive the template, in case it is chosen again."""
    bought: dict[str, int] = {}
    """Steps above or below what the templates give, by trait."""
    typed: tuple[str, ...] = ()
    """Traits copied from paper. Theirs are final ratings, which a later template or pick leaves alone."""
    pins: dict[str, str] = {}
    """By a skill's trait, the Edge that one tap rolls it on."""
    faith_object: str = ""
    renown_note: str = ""
    body: str = ""
    height: int | None = None
    somatype: int | None = None
    """None, for this and for height, is the Heritage's average."""
    skills: dict[str, SkillCopy] = {}
    """Those that the build mentions, and the untrained ones."""
    aspects: dict[str, AspectCopy] = {}
    unlisted: tuple[str, ...] = ()
    """Untrained skills that a pick offers and the library hides. Only picking one puts it on the sheet."""

    @property
    def templates(self) -> tuple[TemplateCopy, ...]:
        return (self.heritage, *self.vocations) if self.heritage else self.vocations

    @property
    def open_to_all(self) -> dict[str, SkillCopy]:
        return {key: skill for key, skill in untrained(self.skills).items() if key not in self.unlisted}

    def copies(self, kind: str) -> Mapping[str, SkillCopy | AspectCopy]:
        return self.aspects if kind == "aspect" else self.skills

    def item(self, kind: str, key: str) -> SkillCopy | AspectCopy:
        return self.copies(kind)[key]


def new_build(campaign: Campaign) -> Build:
    return refreshed(Build(prices=Prices()), campaign)


def with_copies(build: Build, library: Library) -> Build:
    """Copy in whatever the build has begun to mention. The copies that it has stay as they are."""
    skills = _mentioned(build, "skill", build.skills, library.skills.all)
    aspects = _mentioned(build, "aspect", build.aspects, library.aspects.all)
    return _settled(build.but(skills=build.open_to_all | skills, aspects=aspects), build, library)


def tidied(build: Build) -> Build:
    skills = build.open_to_all | _mentioned(build, "skill", build.skills)
    return build.but(skills=skills, aspects=_mentioned(build, "aspect", build.aspects))


def refreshed(build: Build, campaign: Campaign) -> Build:
    library, before = Library(campaign), build
    build = build.but(
        prices=library.rules.prices if build.has_budget else build.prices,
        heritage=build.heritage and library.heritages.all.get(build.heritage.key, build.heritage),
        vocations=tuple(library.vocations.all.get(vocation.key, vocation) for vocation in build.vocations),
    )
    skills = _mentioned(build, "skill", library.skills.all, build.skills)
    aspects = _mentioned(build, "aspect", library.aspects.all, build.aspects)
    build = build.but(skills=untrained(library.skills.shown) | skills, aspects=aspects)
    return _settled(build, before, library)


def _settled(build: Build, before: Build, library: Library) -> Build:
    """Bring into line what hangs on the templates. `before` has the same ones, perhaps as older copies."""
    choices = build.choices
    for old, new in zip(before.templates, build.templates, strict=True):
        choices = realigned(choices, old, new)
    picks = (grant for template in build.templates for grant in template.grants if grant.options[1:])
    offered = {option.key for grant in picks if grant.kind == "skill" for option in grant.options}
    unlisted = filter(library.skills.withholds, offered & untrained(build.skills).keys())
    return build.but(choices=choices, unlisted=tuple(sorted(unlisted)))


def untrained(skills: Mapping[str, SkillCopy]) -> dict[str, SkillCopy]:
    """Those that are on every sheet, since anyone may try them."""
    return {key: skill for key, skill in skills.items() if skill.untrained and not skill.subject}


def _mentioned(build: Build, kind: str, *sources: Mapping[str, T]) -> dict[str, T]:
    """Each item of this kind that the build mentions, from the first source that has it."""
    return {key: next(source[key] for source in sources if key in source) for key in _keys(build, kind)}


def _keys(build: Build, kind: str) -> Iterator[str]:
    for template in build.templates:
        yield from (option.key for grant in template.grants if grant.kind == kind for option in grant.options)
    for trait in map(Trait.read, (*build.bought, *(advance.trait for advance in build.advances))):
        if trait.kind == kind or (trait.kind, kind) == ("specialization", "skill"):
            yield trait.key
