"""Acts on a campaign's library. None of them changes a persona."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any
from uuid import uuid4

from django.http import Http404

from campaigns.acts import Act, act
from campaigns.models import Campaign
from toolkit.refusals import EditClash, Refusal
from toolkit.text import counted, folded

from .entries import LibraryChange
from .hooks import persona_hooks
from .models import LibraryItem
from .shelves import SHELF_LIMIT, Shelf, ShelfContents, new_key


@cache
def _read_toml(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))


def add_starter_library(campaign: Campaign) -> None:
    """A new campaign gets its game's usual house rules too."""
    hooks = persona_hooks(campaign.game)
    campaign.house_rules = hooks.house_rules().model_dump(mode="json")
    campaign.save(update_fields=["house_rules"])
    for shelf in hooks.shelves:
        items = []
        for values in map(dict, _read_toml(hooks.starter_library)[shelf.slug]):
            origin = values.pop("origin", LibraryItem.Origin.SAMPLE)
            stored = shelf.stored({"key": folded(values["name"]), **values})
            items.append(shelf.model(campaign=campaign, origin=origin, **stored))
        shelf.items(campaign).bulk_create(items)


def note_library_change(act: Act, text: str) -> None:
    """The last step of every library act."""
    act.campaign.library_stamp = uuid4()
    act.campaign.save(update_fields=["library_stamp"])
    act.log(LibraryChange(), text)


def require_room(shelf: Shelf, total: int) -> None:
    if total > SHELF_LIMIT:
        raise Refusal(f"A library holds at most {SHELF_LIMIT} {shelf.plural}.")


@act
def save_item(
    act: Act, shelf: Shelf, key: str | None, values: dict[str, Any], hidden: bool = False, opened: str = ""
) -> None:
    """With no key, the item is new, and `hidden` applies. `opened` is the digest of what was edited."""
    act.seat.require_guide()
    if key:
        _edit_item(act, shelf, key, values, opened)
    else:
        state = LibraryItem.State.HIDDEN if hidden else LibraryItem.State.SHOWN
        _add_item(act, shelf, values, state, f"{act.seat} added the {shelf.singular} {values['name']}.")


def _add_item(act: Act, shelf: Shelf, values: dict[str, Any], state: str, text: str) -> None:
    contents = shelf.contents(act.campaign)
    _require_free_name(contents, values["name"], None)
    require_room(shelf, len(contents.all) + 1)
    stored = shelf.stored({**values, "key": new_key(values["name"], contents.all.__contains__)})
    shelf.items(act.campaign).create(campaign=act.campaign, state=state, **stored)
    note_library_change(act, text)


def _edit_item(act: Act, shelf: Shelf, key: str, values: dict[str, Any], opened: str) -> None:
    contents = shelf.contents(act.campaign)
    saved, edited = contents.all[key], shelf.copy_type.model_validate({**values, "key": key})
    if edited.digest in (saved.digest, opened):
        return
    if opened not in ("", saved.digest):
        raise EditClash(
            f"{saved.name} was edited elsewhere since you opened it, so nothing was changed."
            " Open it in another tab to compare."
        )
    _require_free_name(contents, edited.name, key)
    # Once edited, it is no longer what its author published.
    stored = edited.model_dump(mode="json")
    shelf.items(act.campaign).filter(key=key).update(origin=LibraryItem.Origin.OWN, **stored)
    note_library_change(act, f"{act.seat} edited the {shelf.singular} {edited.name}.")


def _require_free_name(contents: ShelfContents[Any], name: str, key: str | None) -> None:
    if contents.keys_by_name.get(folded(name), key) != key:
        raise Refusal(f"The library already has {name}.")


def _item(act: Act, shelf: Shelf, item_id: int) -> Any:
    act.seat.require_guide()
    if item := shelf.items(act.campaign).filter(pk=item_id).first():
        return item
    raise Http404


@act
def set_item_state(
    act: Act, shelf: Shelf, item_id: int, state: str, edits: dict[str, Any] | None = None, opened: str = ""
) -> None:
    """`edits` are what its form held, and are saved too."""
    item = _item(act, shelf, item_id)
    if edits:
        _edit_item(act, shelf, item.key, edits, opened)
    item.state = state
    item.save(update_fields=["state"])
    note_library_change(act, f"{act.seat} marked the {shelf.singular} {item} as {state}.")


@act
def copy_item(act: Act, shelf: Shelf, item_id: int, edits: dict[str, Any] | None = None) -> None:
    """`edits` are what its form held. They go into the copy alone."""
    item, contents = _item(act, shelf, item_id), shelf.contents(act.campaign)
    values = edits or dict(contents.all[item.key])
    values = values | {"name": _free_name(values["name"], set(contents.keys_by_name))}
    _add_item(act, shelf, values, item.state, f"{act.seat} copied the {shelf.singular} {item}.")


@act
def copy_library(act: Act, source: Campaign, replace: bool) -> None:
    """Add what this library lacks. With `replace`, items that both have take the source's values."""
    act.seat.require_guide()
    added = replaced = 0
    for shelf in persona_hooks(act.campaign.game).shelves:
        contents, theirs = shelf.contents(act.campaign), shelf.contents(source)
        incoming = [
            item
            for item in shelf.items(source)
            if item.key not in contents.all or (replace and theirs.all[item.key] != contents.all[item.key])
        ]
        keys = {item.key for item in incoming}
        require_room(shelf, len(keys | set(contents.all)))
        names = {name for name, key in contents.keys_by_name.items() if key not in keys}
        for item in incoming:
            item.pk, item.campaign, item.name = None, act.campaign, _free_name(item.name, names)
            names.add(folded(item.name))
        gone, _ = shelf.items(act.campaign).filter(key__in=keys).delete()
        shelf.items(act.campaign).bulk_create(incoming)
        added, replaced = added + len(incoming) - gone, replaced + gone
    note_library_change(act, f"From {source}: {counted(added, 'item')} added and {replaced} replaced.")


def _free_name(name: str, taken: set[str]) -> str:
    free, copies = name, 0
    while folded(free) in taken:
        copies += 1
        free = f"{name[:48]} (copy{f' {copies}' if copies > 1 else ''})"
    return free
