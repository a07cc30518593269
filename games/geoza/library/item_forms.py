"""The forms that edit skills and Aspects."""

from typing import Any

from django import forms

from personas.shelves import ItemForm
from rulebook import geoza
from toolkit.forms import WholeNumberField

from .copies import SkillCopy

_ROLLABLE = [
    (attribute, [(name, name) for name in (attribute, *edges)]) for attribute, edges in geoza.EDGES.items()
]


class SkillForm(ItemForm):
    rolls_on = forms.ChoiceField(choices=_ROLLABLE, help_text="Its default Attribute or Edge.")
    or_on = forms.ChoiceField(
        label="Or on",
        choices=[("", "Nothing else"), *_ROLLABLE],
        required=False,
        help_text="With a second, one tap rolls whichever has more dice.",
    )
    untrained = forms.BooleanField(label="Untrained (U)", required=False, help_text="Anyone may try it at 0.")
    subject = forms.ChoiceField(
        required=False,
        choices=[
            ("", "None"),
            ("after", "After the name (Craft: Farming)"),
            ("before", "Before it (Spirit Lore)"),
        ],
    )

    def initial_from(self, item: SkillCopy) -> dict[str, Any]:
        return dict(item) | dict(zip(("rolls_on", "or_on"), item.rolls_on, strict=False))

    def values(self) -> dict[str, Any]:
        values = dict(self.cleaned_data)
        names = dict.fromkeys((values["rolls_on"], values.pop("or_on")))
        return values | {"rolls_on": tuple(filter(None, names))}


class AspectForm(ItemForm):
    price = WholeNumberField(
        0, 99, label="Price of a rank", required=False, help_text="Leave it empty to follow the house rule."
    )
    unfavorable = forms.BooleanField(required=False, help_text="Taking it gives its price back.")
    max_rank = WholeNumberField(1, 20, label="Highest rank", initial=5)
    myth_pool = WholeNumberField(
        -5, 5, label="Change to the Myth Pool", initial=0, help_text="For each rank."
    )
    takes_subject = forms.BooleanField(
        label="Takes a subject", required=False, help_text="As in Superstition (Undead)."
    )
    raises_cap = forms.BooleanField(
        label="Allows an Attribute of 6",
        required=False,
        help_text="The player names the Attribute as its subject.",
    )

    def values(self) -> dict[str, Any]:
        values = self.cleaned_data
        return values | {"takes_subject": values["takes_subject"] or values["raises_cap"]}
