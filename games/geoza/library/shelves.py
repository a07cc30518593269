"""The four shelves of a Geoza library."""

from campaigns.models import Campaign
from personas.shelves import Shelf
from toolkit.text import signed

from ..models import Aspect, HeritageTemplate, Skill, VocationalTemplate
from .copies import AspectCopy, HeritageCopy, SkillCopy, TemplateCopy, VocationCopy
from .house_rules import vocation_price
from .item_forms import AspectForm, SkillForm
from .library import Library
from .spreadsheet_columns import ASPECT_COLUMNS, SKILL_COLUMNS
from .template_forms import HeritageForm, VocationForm


def _template(template: TemplateCopy, price: int, library: Library) -> str:
    return " · ".join((f"{price} DP", *library.grant_names(template)))


def _heritage(heritage: HeritageCopy, campaign: Campaign) -> str:
    return _template(heritage, heritage.price, Library(campaign))


def _vocation(vocation: VocationCopy, campaign: Campaign) -> str:
    library = Library(campaign)
    return _template(vocation, vocation_price(vocation, library.rules, library.aspects.all), library)


def _skill(skill: SkillCopy, campaign: Campaign) -> str:
    notes = [
        " or ".join(skill.rolls_on),
        skill.untrained and "untrained (U)",
        skill.subject and skill.named("…"),
    ]
    return " · ".join(note for note in notes if note)


def _aspect(aspect: AspectCopy, campaign: Campaign) -> str:
    price = abs(Library(campaign).rules.of(aspect))
    notes = [
        f"{'Gives back' if aspect.unfavorable else 'Costs'} {price} DP a rank, up to rank {aspect.max_rank}",
        f"Myth Pool {signed(aspect.myth_pool)}" if aspect.myth_pool else "",
        "allows an Attribute of 6" if aspect.raises_cap else "",
    ]
    return " · ".join(filter(None, notes))


SHELVES = (
    Shelf(
        "heritages", "Heritage Template", "Heritages", HeritageTemplate, HeritageCopy, HeritageForm, _heritage
    ),
    Shelf(
        "vocations",
        "Vocational Template",
        "Vocations",
        VocationalTemplate,
        VocationCopy,
        VocationForm,
        _vocation,
    ),
    Shelf("skills", "skill", "Skills", Skill, SkillCopy, SkillForm, _skill, SKILL_COLUMNS),
    Shelf("aspects", "Aspect", "Aspects", Aspect, AspectCopy, AspectForm, _aspect, ASPECT_COLUMNS),
)
