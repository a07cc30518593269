"""A campaign's Gieden library and house rules, in memory."""

from campaigns.models import Campaign
from personas.base_house_rules import read_rules
from personas.shelves import ShelfContents, contents_of

from ..models import Advantage, GiedenSkill
from .copies import AdvantageCopy, SkillCopy
from .house_rules import HouseRules


def rules_of(campaign: Campaign) -> HouseRules:
    return read_rules(HouseRules, campaign)


def skills_of(campaign: Campaign) -> ShelfContents[SkillCopy]:
    return contents_of(GiedenSkill, SkillCopy, campaign)


def advantages_of(campaign: Campaign) -> ShelfContents[AdvantageCopy]:
    return contents_of(Advantage, AdvantageCopy, campaign)
