"""A campaign's Gieden library and house rules, in memory."""

from campaigns.models import Campaign
from personas.house_rules import read_rules
from personas.shelves import Stock, stock_of

from ..house_rules import HouseRules
from ..models import Advantage, GiedenSkill
from .copies import AdvantageCopy, SkillCopy


def rules_of(campaign: Campaign) -> HouseRules:
    return read_rules(HouseRules, campaign)


def skills_of(campaign: Campaign) -> Stock[SkillCopy]:
    return stock_of(GiedenSkill, SkillCopy, campaign)


def advantages_of(campaign: Campaign) -> Stock[AdvantageCopy]:
    return stock_of(Advantage, AdvantageCopy, campaign)
