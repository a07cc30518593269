"""The search box's answers, and its own page."""

from django import forms
from django.http import HttpRequest, HttpResponse

from campaigns.access import seated
from campaigns.models import Seat
from campaigns.responses import page
from toolkit.forms import LineField
from toolkit.refusals import cleaned

from ..finding import pages, record, rules, sheets
from ..finding.results import Group, Search

IN_THE_BOX = 4
ON_THE_PAGE = 5
IN_ONE_GROUP = 100
BEFORE_THE_LOG = ("pages", "personas", "belongings", "recaps", "rules", "library")
# The box asks for the log apart, as a long one takes more time than all the rest.
PARTS = {"first": BEFORE_THE_LOG, "log": ("log",)}


class SearchForm(forms.Form):
    q = LineField(label="Search", max_length=80, required=False)
    part = forms.ChoiceField(choices=[(name, name) for name in PARTS], required=False)
    only = forms.ChoiceField(choices=[(name, name) for name in BEFORE_THE_LOG[1:]], required=False)
    """A group with no list elsewhere, as pages and the log have."""


def _groups(search: Search, names: tuple[str, ...]) -> dict[str, Group]:
    """Those in which something was found, and first those where it was found by name."""
    seen = {} if names == PARTS["log"] else sheets.sheets_seen(search.seat)
    finders = {
        "pages": lambda: pages.pages(search, seen),
        "personas": lambda: sheets.personas(search, seen),
        "belongings": lambda: sheets.belongings(search, seen),
        "recaps": lambda: record.recaps(search),
        "rules": lambda: rules.rules(search),
        "library": lambda: rules.library(search),
        "log": lambda: record.log(search),
    }
    found = [(name, group) for name in names if (group := finders[name]()).hits]
    return dict(sorted(found, key=lambda each: not each[1].has_named_hit))


@seated
def search(request: HttpRequest, seat: Seat) -> HttpResponse:
    asked = cleaned(SearchForm(request.GET))
    if asked["part"]:
        names, most = PARTS[asked["part"]], IN_THE_BOX
    elif asked["only"]:
        names, most = (asked["only"],), IN_ONE_GROUP
    else:
        names, most = (*BEFORE_THE_LOG, "log"), ON_THE_PAGE
    wanted = Search(seat, asked["q"], most)
    template = "history/found.html" if asked["part"] else "history/finding.html"
    groups = _groups(wanted, names) if wanted.words else {}
    return page(request, seat, template, search=wanted, groups=groups, only=asked["only"])
