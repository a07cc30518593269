"""Changing a campaign's house rules. That changes no persona."""

from typing import Any

from campaigns.acts import Act, act

from .base_house_rules import BaseHouseRules
from .entries import Change, HouseRulesChange
from .hooks import house_rules_of


@act
def set_house_rules(act: Act, values: dict[str, Any]) -> None:
    """`values` holds only the rules to change, so that two guides do not undo each other."""
    act.seat.require_guide()
    before = house_rules_of(act.campaign)
    after = before.model_validate(before.model_dump() | values)
    old, new = _worded(before), _worded(after)
    if changes := [Change(title, old[title], new[title]) for title in old if old[title] != new[title]]:
        act.campaign.house_rules = after.model_dump(mode="json")
        act.campaign.save(update_fields=["house_rules"])
        act.log(HouseRulesChange(changes=changes), f"{act.seat} changed the house rules.")
        act.redraw = True


def _worded(rules: BaseHouseRules) -> dict[str, str]:
    fields = type(rules).model_fields
    return {
        fields[name].title or name: ("on" if value else "off") if isinstance(value, bool) else str(value)
        for name, value in rules
    }
