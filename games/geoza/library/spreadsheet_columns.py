"""The spreadsheet columns of skills and Aspects, with the marks that players write in them."""

import re
from dataclasses import replace

from personas import columns
from personas.columns import Column, Fields, plain, whole_number
from rulebook import geoza
from toolkit.text import listed

_LONGEST_CELL = 200
_UNTRAINED = re.compile(r" ?[(\[] ?(?:U|untrained) ?[)\]]", re.I)
_BLANK = r"(?:X|…|\.\.\.|_+|[(\[<](?:X|subject|specify)[)\]>])"
_SUBJECT_AFTER = re.compile(rf"(.+?)(?: ?: ?{_BLANK}?| ?[(\[<](?:X|…|subject|specify)[)\]>])", re.I)
_SUBJECT_BEFORE = re.compile(rf"{_BLANK} (.+)", re.I)
_WITH_RATING = re.compile(r"(.+?)(?: ?\((.+)\)| [-–—] (.+)|: (?!X\b)(.+))")
_WITH_PRICE = re.compile(r"(.+?):? (?:\(([-+−–]?[0-9]+)\)|(?:[-–—] )?([-+−–][0-9]+)|[-–—] ([0-9]+))")


def _bare_name(cell: str) -> str:
    """Without a list's bullet, or quotation marks round the whole."""
    name = " ".join(cell[:_LONGEST_CELL].split()).removeprefix("• ").removeprefix("- ").removeprefix("* ")
    return quoted[1] if (quoted := re.fullmatch("[“„‘]([^“”]+)[”“’]", name)) else name


def _untrained(cell: str) -> tuple[str, Fields]:
    text, marks = _UNTRAINED.subn("", cell[:_LONGEST_CELL])
    return text.strip(), {"untrained": True} if marks else {}


def _rating(word: str) -> str:
    """An Attribute or Edge, from its name or a start of it that is no other's."""
    names = [name for name in geoza.ATTRIBUTE_OF if len(word) > 2 and name.lower().startswith(word)]
    if len(names) != 1:
        raise ValueError(f"could be {listed(names, 'or')}." if names else "is not an Attribute or Edge.")
    return names[0]


def _rolls_on(cell: str) -> Fields:
    text, fields = _untrained(cell)
    names = []
    for option in re.split(r" or |[/,;|]", plain(text)):
        # "Intellect (Perception)" is the game's notation for the Edge.
        *attribute, name = map(_rating, re.findall(r"[^ ().:-]+", option) or [""])
        if attribute not in ([], [geoza.ATTRIBUTE_OF[name]]):
            raise ValueError("names two ratings. Put “or” between them, or keep one.")
        names.append(name)
    if len(names) > 2:
        raise ValueError("names more than two ratings.")
    return fields | dict(zip(("rolls_on", "or_on"), (*names, ""), strict=False))


def _skill_name(cell: str) -> Fields:
    name, fields = _untrained(_bare_name(cell))
    if match := _WITH_RATING.fullmatch(name):
        try:
            fields |= _rolls_on(match[2] or match[3] or match[4])
            name = match[1]
        except ValueError:
            pass  # "Craft (Farming)" is all name.
    for place, pattern in (("after", _SUBJECT_AFTER), ("before", _SUBJECT_BEFORE)):
        if match := pattern.fullmatch(name):
            return fields | {"name": _bare_name(match[1]), "subject": place}
    return fields | {"name": _bare_name(name)}


def _price(cell: str) -> Fields:
    price = whole_number(cell)
    return {"price": -price, "unfavorable": True} if price < 0 else {"price": price}


def _aspect_name(cell: str) -> Fields:
    name, fields = _bare_name(cell), {}
    if match := _WITH_PRICE.fullmatch(name):
        name, fields = match[1], _price(match[2] or match[3] or match[4])
    if match := _SUBJECT_AFTER.fullmatch(name):
        return fields | {"name": match[1], "takes_subject": True}
    return fields | {"name": name}


_ROLLS_ON_ALIASES = (
    *("Attribute", "Attributes", "Attr", "Edge", "Attribute or Edge", "Attribute/Edge", "Stat", "Based on"),
    *("Default", "Default Attribute", "Default Attribute or Edge", "Base Attribute", "Linked Attribute"),
)
_PRICE_ALIASES = ("Cost", "DP", "DP cost", "Points", "Price of a rank", "Price per rank", "Cost per rank")
_TRAINED = columns.flag("Trained", "untrained", "Trained only", "Needs training", no=("untrained", "u"))

SKILL_COLUMNS = (
    replace(columns.name(), read=_skill_name),
    Column(
        "Rolls on",
        "rolls_on",
        _rolls_on,
        lambda skill: " or ".join(skill.rolls_on),
        _ROLLS_ON_ALIASES,
    ),
    columns.flag("Untrained", "untrained", "U", "Use untrained", yes=("u", "(u)"), no=("trained", "t")),
    replace(_TRAINED, read=lambda cell: {"untrained": not _TRAINED.read(cell)["untrained"]}, write=None),
    columns.choice(
        "Subject",
        "subject",
        {"": ("none", "no", "false"), "after": ("after", "yes", "true", "x"), "before": ("before",)},
        "Takes a subject",
        "Takes subject",
    ),
    columns.DESCRIPTION,
)

ASPECT_COLUMNS = (
    replace(columns.name("Background Aspect", "Background Aspects", "Background"), read=_aspect_name),
    replace(columns.number("Price", "price", *_PRICE_ALIASES), read=_price),
    columns.flag(
        "Unfavorable",
        "unfavorable",
        *("Unfavourable", "Negative", "Flaw", "Disadvantage", "Type", "Kind"),
        yes=("unfavourable", "negative", "flaw", "disadvantage"),
        no=("favorable", "favourable", "positive", "merit", "advantage"),
    ),
    columns.number("Highest rank", "max_rank", "Max rank", "Maximum rank", "Max", "Maximum", "Ranks", "Cap"),
    columns.number("Myth Pool", "myth_pool", "Myth", "Myth Points", "Change to the Myth Pool"),
    columns.flag("Takes a subject", "takes_subject", "Subject", "Takes subject"),
    columns.flag("Allows a 6", "raises_cap", "Allows an Attribute of 6", "Raises cap"),
    columns.DESCRIPTION,
)
