"""A shelf is one kind of library item: Heritage Templates, say, or skills."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Generic, TypeVar, cast
from uuid import UUID

from django import forms
from django.db.models import QuerySet

from campaigns.models import Campaign, Seat
from toolkit.forms import LineField
from toolkit.frozen import Frozen
from toolkit.refusals import Refusal
from toolkit.text import digest_of, folded

from .columns import Column
from .models.library import LibraryItem

SHELF_LIMIT = 2000

# They show as nothing, and an .xlsx file cannot hold them.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]")


class Copy(Frozen):
    """A library item as a sheet keeps it. Its fields are the model's."""

    key: str
    name: str
    description: str = ""

    @property
    def digest(self) -> str:
        return digest_of(json.dumps(self.model_dump(mode="json"), sort_keys=True))


C = TypeVar("C", bound=Copy)


@dataclass(frozen=True)
class ShelfContents(Generic[C]):
    """A shelf's items by key, in the order of their names."""

    all: dict[str, C]
    shown: dict[str, C]
    not_archived: dict[str, C]
    keys_by_name: dict[str, str]
    rows: dict[str, LibraryItem]
    """For their ids, states and origins. They are shared between requests, so never changed."""

    def offered_to(self, seat: Seat) -> dict[str, C]:
        """The one rule of who sees a library item."""
        return self.not_archived if seat.is_guide else self.shown

    def withholds(self, key: str) -> bool:
        """Whether players are not told its name. An archived item may have been hidden before."""
        return key in self.all and key not in self.shown

    def take(self, key: str, seat: Seat) -> C:
        if key not in self.offered_to(seat):
            raise Refusal("That is not in this campaign's library.")
        return self.all[key]


def contents_of(model: type[LibraryItem], copy_type: type[C], campaign: Campaign) -> ShelfContents[C]:
    return cast(ShelfContents[C], _reader(model, copy_type, campaign.pk)(campaign.library_stamp))


@lru_cache(maxsize=256)
def _reader(model: type[LibraryItem], copy_type: type[Copy], campaign_id: int) -> Callable[[UUID], object]:
    """Keeps one version of its shelf, as no stamp comes back once it is replaced."""
    return lru_cache(maxsize=1)(lambda stamp: _contents(model, copy_type, campaign_id))


def _contents(model: type[LibraryItem], copy_type: type[Copy], campaign_id: int) -> ShelfContents[Copy]:
    items = sorted(model._default_manager.filter(campaign_id=campaign_id), key=lambda item: folded(item.name))
    copies = {item.key: copy_type.model_validate(item, from_attributes=True) for item in items}
    return ShelfContents(
        all=copies,
        shown={item.key: copies[item.key] for item in items if item.state == item.State.SHOWN},
        not_archived={item.key: copies[item.key] for item in items if item.state != item.State.ARCHIVED},
        keys_by_name={folded(item.name): item.key for item in items},
        rows={item.key: item for item in items},
    )


class ItemForm(forms.Form):
    """Edits one item. A game's subclass adds its fields, and converts them where they are not the model's."""

    layout = "personas/library/fields.html"

    name = LineField(max_length=60)
    description = forms.CharField(max_length=2000, required=False, widget=forms.Textarea({"rows": 3}))

    def __init__(
        self, data: Any = None, *, shelf: "Shelf", campaign: Campaign, key: str | None = None
    ) -> None:
        """`key` names the item being edited, if it exists already."""
        self.campaign, self.key, self.contents = campaign, key, shelf.contents(campaign)
        super().__init__(data, initial=self.initial_from(self.contents.all[key]) if key else None)

    def initial_from(self, item: Any) -> dict[str, Any]:
        return dict(item)

    def values(self) -> dict[str, Any]:
        """The item's fields, other than its key."""
        return self.cleaned_data

    def clean_name(self) -> str:
        name = _UNPRINTABLE.sub("\N{REPLACEMENT CHARACTER}", self.cleaned_data["name"])
        if self.contents.keys_by_name.get(folded(name), self.key) != self.key:
            raise forms.ValidationError("The library already has one of that name, perhaps in its archive.")
        return name

    def clean_description(self) -> str:
        return _UNPRINTABLE.sub("", "\n".join(self.cleaned_data["description"].splitlines())).strip()


@dataclass(frozen=True)
class Shelf:
    slug: str
    singular: str
    plural: str
    model: type[LibraryItem]
    copy_type: type[Copy]
    form: type[ItemForm]
    summary: Callable[[Any, Campaign], str]
    """One line on an item's copy, for the shelf's list."""
    columns: tuple[Column, ...] = ()
    """With these, it has spreadsheet import and export. They cover every field of its form."""

    def contents(self, campaign: Campaign) -> ShelfContents[Any]:
        return contents_of(self.model, self.copy_type, campaign)

    def items(self, campaign: Campaign) -> QuerySet[Any]:
        return self.model._default_manager.filter(campaign=campaign)

    def stored(self, values: dict[str, Any]) -> dict[str, Any]:
        """An item's values, checked and in the form in which they are stored."""
        return self.copy_type.model_validate(values).model_dump(mode="json")


def new_key(name: str, taken: Callable[[str], bool]) -> str:
    """Made from the name, so that two campaigns' items of one name are known for the same thing."""
    key = stem = folded(name).replace("|", "/")[:240]
    suffix = 1
    while taken(key):
        suffix += 1
        key = f"{stem} {suffix}"
    return key
