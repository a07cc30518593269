"""A campaign's Gieden library and house rules, in memory."""

from campaigns.models import Campaign

from ..games import read_rules
from ..shelves import Stock, stock_of
from .copies import AdvantageCopy, SkillCopy
from .house_rules import HouseRules
from .models import Advantage, GiedenSkill


def rules_of(campaign: Campaign) -> HouseRules:
    return read_rules(HouseRules, campaign)


def skills_of(campaign: Campaign) -> Stock[SkillCopy]:
    return stock_of(GiedenSkill, SkillCopy, campaign)


def advantages_of(campaign: Campaign) -> Stock[AdvantageCopy]:
    return stock_of(Advantage, AdvantageCopy, campaign)
