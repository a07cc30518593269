"""The two shelves of a Gieden library."""

from django import forms

from campaigns.models import Campaign
from personas import columns
from personas.shelves import ItemForm, Shelf
from rulebook import gieden
from toolkit.text import counted

from ..models import Advantage, GiedenSkill
from .copies import AdvantageCopy, SkillCopy


class SkillForm(ItemForm):
    group = forms.ChoiceField(choices=[(group, group) for group in gieden.STATS])
    stat = forms.ChoiceField(
        label="Usual Stat",
        choices=[(group, [(stat, stat) for stat in stats]) for group, stats in gieden.STATS.items()],
        help_text="One tap rolls the skill with this. Any other can be chosen for a roll.",
    )


class AdvantageForm(ItemForm):
    major = forms.BooleanField(required=False, help_text="Worth two bonus points. A minor one is worth one.")
    disadvantage = forms.BooleanField(required=False, help_text="Taking it gives its points back.")


def _skill(skill: SkillCopy, campaign: Campaign) -> str:
    return f"{skill.group} · usually with {skill.stat}"


def _advantage(advantage: AdvantageCopy, campaign: Campaign) -> str:
    points = counted(abs(advantage.cost), "bonus point")
    return f"{advantage.sort} · {'gives back' if advantage.disadvantage else 'costs'} {points}"


SKILL_COLUMNS = (
    columns.name("Skill"),
    columns.choice("Group", "group", {group: (group,) for group in gieden.STATS}, "Category", "Type"),
    columns.choice("Usual Stat", "stat", {stat: (stat,) for stat in gieden.GROUP_OF}, "Stat", "Rolls on"),
    columns.DESCRIPTION,
)
ADVANTAGE_COLUMNS = (
    columns.name("Advantage"),
    columns.flag("Major", "major", "Size", no=("minor",)),
    columns.flag("Disadvantage", "disadvantage", "Kind", "Type", no=("advantage",)),
    columns.DESCRIPTION,
)

SHELVES = (
    Shelf("skills", "skill", "Skills", GiedenSkill, SkillCopy, SkillForm, _skill, SKILL_COLUMNS),
    Shelf(
        "advantages",
        "advantage",
        "Advantages",
        Advantage,
        AdvantageCopy,
        AdvantageForm,
        _advantage,
        ADVANTAGE_COLUMNS,
    ),
)
