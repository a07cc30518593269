"""What the library, the builder and the ledger ask of a game."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from django.http import Http404

from campaigns.games import BaseGame
from campaigns.models import Campaign, Seat
from toolkit.text import counted

from .base_builds import B, Edit, S, SheetHooks
from .base_house_rules import BaseHouseRules, read_rules
from .shelves import Shelf


@dataclass(frozen=True, kw_only=True)
class PersonaHooks(SheetHooks[B, S]):
    house_rules: type[BaseHouseRules]
    shelves: tuple[Shelf, ...]
    starter_library: Path

    new_build: Callable[[Campaign], B]
    refreshed: Callable[[B, Campaign], B]
    """The same choices, with today's library and prices."""
    tidied: Callable[[B], B]
    """The build without the library copies that it no longer uses."""
    without_hidden_items: Callable[[B, Campaign, S], B]
    """The build as a player may read it: it names no hidden library item that is not on the given sheet."""

    steps: Mapping[str, str]
    """The builder's pages, `templates/games/<game>/build/<step>.html`, with their titles."""
    edits: Mapping[str, type[Edit[B]]]
    late_edits: Mapping[str, type[Edit[B]]]
    """Those that cost nothing, and that the advancement page posts for a persona in play."""
    offers: Callable[[S, Seat, str], object]
    """Given to the builder and advancement pages as `offers`. The string is what was searched for."""
    advanced: Callable[[B, Seat, Mapping[str, Any]], B]
    """The build with one more `Advance`, from what the advancement page posted."""

    npc_form: type[Edit[B]]
    """A short stat block for an NPC, drawn by `templates/games/<game>/npc_fields.html`."""

    point_names: Mapping[str, tuple[str, str]]
    """Each kind of point in the ledger, with its singular and plural name. Advances are paid in "xp"."""
    awards: tuple[str, ...]
    """The kinds that the guide can award."""
    opening_points: Callable[[S], dict[str, int]]
    most_kept: Callable[[S], dict[str, int]]
    """When a game session ends, what is held above these is lost."""

    def worded(self, points: Mapping[str, int]) -> list[str]:
        return [counted(amount, *self.point_names[kind]) for kind, amount in points.items()]


def persona_hooks(game: BaseGame) -> PersonaHooks[Any, Any]:
    return game.part(PersonaHooks)


def house_rules_of(campaign: Campaign) -> BaseHouseRules:
    return read_rules(persona_hooks(campaign.game).house_rules, campaign)


def shelf_of(campaign: Campaign, slug: str) -> Shelf:
    for shelf in persona_hooks(campaign.game).shelves:
        if shelf.slug == slug:
            return shelf
    raise Http404
