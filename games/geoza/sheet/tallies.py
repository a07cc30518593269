"""Gather, for each trait, what templates gave and what was bought with DP and XP."""

from dataclasses import dataclass, field
from typing import NamedTuple

from rulebook import geoza

from ..library.copies import AspectCopy, Option, SkillCopy, TemplateCopy
from .build import Build, Trait
from .slots import pick_slot, subject_slot


class Part(NamedTuple):
    """One term of a sum, for showing where a number came from."""

    label: str
    amount: int


@dataclass
class Tally:
    trait: Trait
    granted: list[Part] = field(default_factory=list)
    bought: int = 0
    advanced: int = 0


@dataclass(frozen=True)
class Question:
    """Something that a template leaves to the player: one of several options, or else a subject."""

    template: TemplateCopy
    slot: str
    label: str
    answer: str
    options: dict[str, str]
    """Labels by answer. Empty if any text will do."""
    item: SkillCopy | AspectCopy | None = None
    """Whose subject it asks for."""

    @property
    def problem(self) -> str:
        return f"{self.template.name}: {'choose' if self.options else 'name'} {self.label}."


class Tallies:
    def __init__(self, build: Build) -> None:
        self.build = build
        self.by_trait: dict[Trait, Tally] = {}
        self.questions: list[Question] = []
        for template in build.templates:
            self._add_template(template)
        for text, steps in build.bought.items():
            self.of(Trait.read(text)).bought += steps
        for advance in build.advances:
            self.of(Trait.read(advance.trait)).advanced += 1

    def of(self, trait: Trait) -> Tally:
        return self.by_trait.setdefault(trait.identity, Tally(trait))

    def of_kind(self, kind: str) -> list[Tally]:
        return [tally for tally in self.by_trait.values() if tally.trait.kind == kind]

    def _add_template(self, template: TemplateCopy) -> None:
        for name, steps in template.ratings.items():
            self.of(rating_trait(name)).granted.append(Part(template.name, steps))
        for place, grant in enumerate(template.grants):
            if option := self._picked(template, place):
                subject = option.subject or self._subject(template, place, option)
                self.of(Trait(grant.kind, option.key, subject)).granted.append(
                    Part(template.name, option.rank)
                )

    def _picked(self, template: TemplateCopy, place: int) -> Option | None:
        grant = template.grants[place]
        if len(grant.options) == 1:
            return grant.options[0]
        options = dict(zip(grant.answers, grant.options, strict=True))
        labels = {
            answer: f"{self.build.item(grant.kind, option.key).named(option.subject)} {option.rank}"
            for answer, option in options.items()
        }
        pick = pick_slot(template, place)
        answer = self.build.choices.get(pick, "")
        label = "one skill" if grant.kind == "skill" else "one Aspect"
        self.questions.append(Question(template, pick, label, answer if answer in options else "", labels))
        return options.get(answer)

    def _subject(self, template: TemplateCopy, place: int, option: Option) -> str:
        kind = template.grants[place].kind
        item = self.build.item(kind, option.key)
        if not item.takes_subject:
            return ""
        name = subject_slot(template, place, option)
        answer = self.build.choices.get(name, "")
        self.questions.append(
            Question(template, name, f"the subject of {item.name} {option.rank}", answer, {}, item)
        )
        return answer


def rating_trait(name: str) -> Trait:
    return Trait("attribute" if name in geoza.EDGES else "edge", name)
