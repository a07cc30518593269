"""Changing house rules as their form does."""


def house_rules_form(table, **changes):
    """Every rule, each beside the value that it was drawn with."""
    rules = table.campaign.house_rules
    return {f"initial-{name}": value for name, value in rules.items()} | rules | changes


def set_house_rules(table, **changes):
    table.guide.do(table.url("house-rules"), **house_rules_form(table, **changes))
