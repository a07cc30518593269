"""The sections of the Rules page, and the library's items."""

import re
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urlencode
from uuid import UUID

from django.template.loader import render_to_string
from markupsafe import Markup

from campaigns.games import BaseGame
from campaigns.models import Campaign
from personas.base_house_rules import BaseHouseRules
from personas.hooks import house_rules_of, persona_hooks
from toolkit.words import plain

from .results import Group, Hit, Search

_HEADING = re.compile(r'<h2 id="([^"]+)">(.*?)</h2>')
_WHOSE_WORD = re.compile(r'<span class="tag[^>]*>[^<]*</span>')


class Section(NamedTuple):
    anchor: str
    title: str
    prose: str
    plain_text: str


@lru_cache(maxsize=64)
def _sections(game: BaseGame, house_rules: BaseHouseRules) -> list[Section]:
    """Read from the page as it is drawn, so that they have this campaign's numbers."""
    context = {"game": game, "rules": house_rules, "changed": house_rules.changed}
    templates = (game.template("rules"), "personas/library/approval_rule.html")
    html = _WHOSE_WORD.sub("", "".join(render_to_string(name, context) for name in templates))
    _, *parts = _HEADING.split(html)
    words = [Markup(part.replace("><", "> <")).striptags() for part in parts]
    return [
        Section(anchor, title, prose, plain(f"{title} {prose}"))
        for anchor, title, prose in zip(words[::3], words[1::3], words[2::3], strict=True)
    ]


def rules(search: Search) -> Group:
    campaign = search.seat.campaign
    sections = _sections(campaign.game, house_rules_of(campaign))
    found = [each for each in sections if search.is_in(each.plain_text)]
    found.sort(key=lambda each: not search.is_in(plain(each.title)))
    hits = [
        Hit(search.marked(each.title), f"{campaign.url('rules')}#{each.anchor}", search.excerpt(each.prose))
        for each in found[: search.most]
    ]
    return Group("Rules", hits, len(found))


@lru_cache(maxsize=32)
def _plain_items(campaign: Campaign, stamp: UUID) -> list[dict[str, tuple[str, str]]]:
    """For each shelf, by key: every item's name, and that with its description."""
    return [
        {
            key: (plain(item.name), plain(f"{item.name} {item.description}"))
            for key, item in shelf.contents(campaign).all.items()
        }
        for shelf in persona_hooks(campaign.game).shelves
    ]


def library(search: Search) -> Group:
    campaign, found = search.seat.campaign, []
    shelves = persona_hooks(campaign.game).shelves
    for shelf, plain_items in zip(shelves, _plain_items(campaign, campaign.library_stamp), strict=True):
        contents = shelf.contents(campaign)
        offered = contents.offered_to(search.seat)
        found += [
            (name, shelf, offered[key], contents.withholds(key))
            for key, (name, text) in plain_items.items()
            if search.is_in(text) and key in offered
        ]
    start = plain(search.typed)
    found.sort(key=lambda each: (not each[0].startswith(start), not search.is_in(each[0])))
    hits = [
        Hit(
            search.marked(item.name),
            f"{campaign.url('shelf', shelf.slug)}?{urlencode({'search': item.name})}",
            search.excerpt(item.description),
            tags=(shelf.singular[:1].upper() + shelf.singular[1:],),
            warnings=("Hidden",) if is_hidden else (),
        )
        for _, shelf, item, is_hidden in found[: search.most]
    ]
    return Group("Library", hits, len(found))
