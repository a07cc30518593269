"""The rules reference, and the form for the house rules in it."""

from typing import Any

import pydantic
from annotated_types import Ge, Le
from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from pydantic.fields import FieldInfo

from campaigns.access import guide_only, seated
from campaigns.models import Seat
from campaigns.responses import key_of, page
from toolkit.forms import LineField, WholeNumberField

from ..base_house_rules import BaseHouseRules
from ..hooks import house_rules_of
from ..house_rules import set_house_rules
from .differences import DifferenceCheck


class HouseRulesForm(forms.Form):
    """Has a field for each of the game's house rules."""

    def __init__(self, data: Any, rules: BaseHouseRules) -> None:
        super().__init__(data, initial=dict(rules))
        self.rules = rules
        for name, info in type(rules).model_fields.items():
            self.fields[name] = _field_for(info)

    def clean(self) -> None:
        if not self.errors:
            try:
                self.rules.model_validate(self.cleaned_data)
            except pydantic.ValidationError as invalid:
                for error in invalid.errors():
                    self.add_error(str(error["loc"][0]), error["msg"].removeprefix("Value error, "))


def _field_for(info: FieldInfo) -> forms.Field:
    # The hidden initial value tells a rule that was edited from one that another guide has since changed.
    options: dict[str, Any] = {
        "label": info.title,
        "help_text": info.description or "",
        "show_hidden_initial": True,
    }
    if info.annotation is bool:
        return forms.BooleanField(required=False, **options)
    if info.annotation is int:
        limits: dict[type, Any] = {type(limit): limit for limit in info.metadata}
        return WholeNumberField(limits[Ge].ge, limits[Le].le, **options)
    return LineField(max_length=300, widget=forms.Textarea({"rows": 2}), **options)


@seated
def reference(request: HttpRequest, seat: Seat) -> HttpResponse:
    rules = house_rules_of(seat.campaign)
    return page(request, seat, "personas/library/rules.html", rules=rules, changed=rules.changed)


@guide_only
def house_rules(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = HouseRulesForm(request.POST or None, house_rules_of(seat.campaign))
    if form.is_valid():
        check = DifferenceCheck(seat)
        set_house_rules(seat, key_of(request), {name: form.cleaned_data[name] for name in form.changed_data})
        messages.success(request, "The house rules are saved.")
        return check.onward(request, seat.campaign.url("rules"))
    return page(request, seat, "personas/library/house_rules.html", 422 if form.errors else 200, form=form)
