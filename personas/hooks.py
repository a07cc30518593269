"""The calling convention between shared persona code and a game. The games share no character model."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic

from campaigns.games import BaseGame
from campaigns.models import Campaign, Seat
from toolkit.text import counted

from .builds import B, Edit, S
from .house_rules import BaseHouseRules, read_rules

if TYPE_CHECKING:
    from .models import Persona
    from .shelves import Shelf


@dataclass(frozen=True)
class PersonaHooks(Generic[B, S]):
    """What `personas/<game>/hooks.py` provides, as `HOOKS`."""

    house_rules: type[BaseHouseRules]
    shelves: tuple["Shelf", ...]
    starter_library: Path

    build_type: type[B]
    new_build: Callable[[Campaign], B]
    sheet_of: Callable[[B], S]
    refreshed: Callable[[B, Campaign], B]
    """The same choices, with today's library and prices."""
    tidied: Callable[[B], B]
    """The build without the library copies that it no longer uses."""
    without_hidden_items: Callable[[B, Campaign, S], B]
    """The build as a player may read it: it names no hidden library item that is not on the given sheet."""

    steps: Mapping[str, str]
    """The builder's pages, `templates/<game>/build/<step>.html`, with their titles."""
    edits: Mapping[str, type[Edit[B]]]
    late_edits: Mapping[str, type[Edit[B]]]
    """Those that cost nothing, and that the advancement page posts for a persona in play."""
    offers: Callable[[S, Seat, str], object]
    """Given to the builder and advancement pages as `offers`. The string is what was searched for."""
    advanced: Callable[[B, Seat, Mapping[str, Any]], B]
    """The build with one more `Advance`, from what the advancement page posted."""

    npc_form: type[Edit[B]]
    """A short stat block, for a new build or an NPC's. It is drawn by `templates/<game>/npc_fields.html`."""

    point_names: Mapping[str, tuple[str, str]]
    """Each kind of point in the ledger, with its singular and plural name. Advances are paid in "xp"."""
    awards: tuple[str, ...]
    """The kinds that the guide can award."""
    opening_points: Callable[[S], dict[str, int]]
    most_kept: Callable[[S], dict[str, int]]
    """When a game session ends, what is held above these is lost."""
    without_secrets: Callable[[B, "Persona"], B]
    """The build without what the persona's `secret_entries` wrote on it."""

    def worded(self, points: Mapping[str, int]) -> list[str]:
        return [counted(amount, *self.point_names[kind]) for kind, amount in points.items()]


@cache
def persona_hooks(game: BaseGame) -> PersonaHooks[Any, Any]:
    hooks: PersonaHooks[Any, Any] = game.module("builder.hooks").HOOKS
    return hooks


def house_rules_of(campaign: Campaign) -> BaseHouseRules:
    return read_rules(persona_hooks(campaign.game).house_rules, campaign)
