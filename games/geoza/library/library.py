"""A campaign's Geoza library, in memory."""

from collections.abc import Callable
from dataclasses import dataclass

from campaigns.models import Campaign
from personas.base_house_rules import read_rules
from personas.shelves import ShelfContents, contents_of

from ..models import Aspect, HeritageTemplate, Skill, VocationalTemplate
from .copies import AspectCopy, HeritageCopy, Option, SkillCopy, TemplateCopy, VocationCopy
from .house_rules import HouseRules

HIDDEN_NAMES = {"skill": "a hidden skill", "aspect": "a hidden Aspect"}

Finder = Callable[[str, str], SkillCopy | AspectCopy]
"""From a kind and a key to a copy."""


@dataclass(frozen=True)
class Library:
    campaign: Campaign

    @property
    def rules(self) -> HouseRules:
        return read_rules(HouseRules, self.campaign)

    @property
    def heritages(self) -> ShelfContents[HeritageCopy]:
        return contents_of(HeritageTemplate, HeritageCopy, self.campaign)

    @property
    def vocations(self) -> ShelfContents[VocationCopy]:
        return contents_of(VocationalTemplate, VocationCopy, self.campaign)

    @property
    def skills(self) -> ShelfContents[SkillCopy]:
        return contents_of(Skill, SkillCopy, self.campaign)

    @property
    def aspects(self) -> ShelfContents[AspectCopy]:
        return contents_of(Aspect, AspectCopy, self.campaign)

    def of_kind(self, kind: str) -> ShelfContents[SkillCopy] | ShelfContents[AspectCopy]:
        return self.aspects if kind == "aspect" else self.skills

    def item(self, kind: str, key: str) -> SkillCopy | AspectCopy:
        return self.of_kind(kind).all[key]

    def grant_names(self, template: TemplateCopy, find: Finder | None = None) -> list[str]:
        """A template's skills and Aspects, for anyone to read: the hidden ones go unnamed."""
        return [
            " or ".join(self._named(grant.kind, option, find or self.item) for option in grant.options)
            for grant in template.grants
        ]

    def _named(self, kind: str, option: Option, find: Finder) -> str:
        if self.of_kind(kind).withholds(option.key):
            return HIDDEN_NAMES[kind]
        return f"{find(kind, option.key).named(option.subject)}\N{NO-BREAK SPACE}{option.rank}"
