"""What every game's build and sheet have in common. The games share no character model."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from django import forms
from django.db.models import QuerySet

from campaigns.models import Entry, Seat
from toolkit.forms import WholeNumberField
from toolkit.frozen import Frozen
from toolkit.refusals import Refusal
from toolkit.text import number

from .ledger_effects import Balances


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
    def build(self) -> BaseBuild: ...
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

    @property
    def is_possible(self) -> bool:
        """Whether its numbers are ones that the game's arithmetic takes. Only a file can bring others."""


B = TypeVar("B", bound=BaseBuild)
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


@dataclass(frozen=True, kw_only=True)
class SheetHooks(Generic[B, S]):
    """How a game's stored builds are read. `PersonaHooks` has the rest."""

    build_type: type[B]
    sheet_type: Callable[[B], S]
    without_secrets: Callable[[B, Balances, QuerySet[Entry]], B] = lambda build, balances, entries: build
    """The build without what these secret entries of its ledger wrote on it."""
