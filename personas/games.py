"""The calling convention between shared persona code and a game. The games share no character model."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Protocol, TypeVar, cast

from django import forms
from pydantic import BaseModel, ConfigDict, Field

from campaigns.formats import counted, number
from campaigns.forms import WholeNumberField
from campaigns.games import Game
from campaigns.models import Campaign, Seat
from campaigns.refusals import Refusal

if TYPE_CHECKING:
    from .models import Persona
    from .shelves import Shelf


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class BaseHouseRules(Frozen):
    """Each field is a setting. Its title and description label the form and the log."""

    needs_approval: bool = Field(
        False,
        title="Approval before play",
        description="If off, a sheet that breaks no rule can play as soon as it is finished.",
    )

    difficulty_limits: ClassVar[tuple[int, int]]

    @property
    def steps(self) -> dict[int, str]:
        """The difficulties that the table offers as buttons, with their names."""
        raise NotImplementedError

    @property
    def changed(self) -> set[str]:
        """The settings that differ from the usual."""
        return {name for name, usual in type(self)() if getattr(self, name) != usual}


class Advance(Frozen):
    trait: str
    price: int


class BaseBuild(Frozen):
    """All that was chosen for a persona, with its own copy of what it was chosen from.

    A field holds library copies singly, in a tuple or in a dict, where `keeps_copy` finds them.
    """

    format: int = 1
    advances: tuple[Advance, ...] = ()


class BaseSheet(Protocol):
    """All that follows from a build."""

    @property
    def tagline(self) -> str: ...

    @property
    def missing(self) -> list[str]:
        """What must be chosen before anyone can play it."""

    @property
    def problems(self) -> list[str]:
        """The rules that it breaks, each of which the guide may allow."""

    @property
    def facts(self) -> dict[str, str]:
        """Every value by its label. Histories and library differences compare these."""

    @property
    def terms(self) -> dict[str, tuple[str, str]]:
        """The labelled prices and limits of what it holds, by lasting keys. Only a change in one is told."""


B = TypeVar("B", bound=BaseBuild)
R = TypeVar("R", bound=BaseHouseRules)
S = TypeVar("S", bound=BaseSheet)


class Edit(forms.Form, Generic[B]):
    """One kind of change that a builder page can post."""

    def apply(self, build: B, seat: Seat) -> B:
        raise NotImplementedError


class ShownRating(forms.Form):
    """Part of an advance: the rating that stood beside its button."""

    rating = WholeNumberField(-99, 99, required=False)

    def require_still(self, rating: int) -> None:
        if self.cleaned_data["rating"] not in (None, rating):
            raise Refusal(f"That is already at {number(rating)}, so nothing was spent. Reload the page.")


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
    veiled: Callable[[B, Campaign, S], B]
    """The build as a player may read it: it names no hidden library item that is not on the given sheet."""

    steps: Mapping[str, str]
    """The builder's pages, `templates/<game>/build/<step>.html`, with their titles."""
    edits: Mapping[str, type[Edit[B]]]
    late_edits: Mapping[str, type[Edit[B]]]
    """Those that cost nothing, and that the advancement page posts for a persona in play."""
    helper: Callable[[S, Seat, str], object]
    """Given to the builder and advancement pages as `helper`. The string is what was searched for."""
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
def hooks_of(game: Game) -> PersonaHooks[Any, Any]:
    hooks: PersonaHooks[Any, Any] = game.module("personas", "hooks").HOOKS
    return hooks


def house_rules_of(campaign: Campaign) -> BaseHouseRules:
    return read_rules(hooks_of(campaign.game).house_rules, campaign)


def read_rules(kind: type[R], campaign: Campaign) -> R:
    return cast(R, _validated(kind, tuple(campaign.house_rules.items())))


@lru_cache(maxsize=512)
def _validated(kind: type[BaseHouseRules], values: tuple[tuple[str, Any], ...]) -> BaseHouseRules:
    return kind.model_validate(dict(values))
