"""A campaign's Geoza library, in memory."""

from dataclasses import dataclass
from functools import cached_property

from campaigns.models import Campaign

from ..shelves import Stock, stock_of
from .copies import AspectCopy, HeritageCopy, SkillCopy, VocationCopy
from .house_rules import HouseRules
from .models import Aspect, HeritageTemplate, Skill, VocationalTemplate


@dataclass(frozen=True)
class Library:
    campaign: Campaign

    @cached_property
    def rules(self) -> HouseRules:
        return HouseRules.model_validate(self.campaign.house_rules)

    @property
    def heritages(self) -> Stock[HeritageCopy]:
        return stock_of(HeritageTemplate, HeritageCopy, self.campaign)

    @property
    def vocations(self) -> Stock[VocationCopy]:
        return stock_of(VocationalTemplate, VocationCopy, self.campaign)

    @property
    def skills(self) -> Stock[SkillCopy]:
        return stock_of(Skill, SkillCopy, self.campaign)

    @property
    def aspects(self) -> Stock[AspectCopy]:
        return stock_of(Aspect, AspectCopy, self.campaign)

    def of_kind(self, kind: str) -> Stock[SkillCopy] | Stock[AspectCopy]:
        return self.aspects if kind == "aspect" else self.skills
