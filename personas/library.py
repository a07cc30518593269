"""Acts on a campaign's library and house rules. None of them changes a persona."""

import tomllib
from typing import Any
from uuid import uuid4

from django.http import Http404

from campaigns.acts import Turn, act
from campaigns.models import Campaign
from toolkit.refusals import NoteClash, Refusal
from toolkit.text import counted, folded

from .differences import Change
from .hooks import hooks_of, house_rules_of
from .house_rules import BaseHouseRules
from .models import LibraryItem
from .shelves import SHELF_LIMIT, Shelf, Stock, new_key


def stock_starter_library(campaign: Campaign) -> None:
    hooks = hooks_of(campaign.game)
    starter = tomllib.loads(hooks.starter_library.read_text(encoding="utf-8"))
    for shelf in hooks.shelves:
        items = []
        for values in starter[shelf.slug]:
            origin = values.pop("origin", LibraryItem.Origin.SAMPLE)
            stored = shelf.stored({"key": folded(values["name"]), **values})
            items.append(shelf.model(campaign=campaign, origin=origin, **stored))
        shelf.items(campaign).bulk_create(items)


def note_library_change(turn: Turn, text: str) -> None:
    """The last step of every library act. Its entry is kept off the table, as it may name hidden items."""
    turn.campaign.library_stamp = uuid4()
    turn.campaign.save(update_fields=["library_stamp"])
    turn.log("library", text, on_table=False)


def require_room(shelf: Shelf, total: int) -> None:
    if total > SHELF_LIMIT:
        raise Refusal(f"A library holds at most {SHELF_LIMIT} {shelf.plural}.")


@act
def save_item(
    turn: Turn, shelf: Shelf, key: str | None, values: dict[str, Any], hidden: bool = False, opened: str = ""
) -> None:
    """With no key, the item is new, and `hidden` applies. `opened` is the digest of what was edited."""
    turn.seat.require_guide()
    if key:
        _edit_item(turn, shelf, key, values, opened)
    else:
        state = LibraryItem.State.HIDDEN if hidden else LibraryItem.State.SHOWN
        _add_item(turn, shelf, values, state, f"{turn.seat} added the {shelf.singular} {values['name']}.")


def _add_item(turn: Turn, shelf: Shelf, values: dict[str, Any], state: str, text: str) -> None:
    stock = shelf.stock(turn.campaign)
    _require_free_name(stock, values["name"], None)
    require_room(shelf, len(stock.all) + 1)
    stored = shelf.stored({**values, "key": new_key(values["name"], stock.all.__contains__)})
    shelf.items(turn.campaign).create(campaign=turn.campaign, state=state, **stored)
    note_library_change(turn, text)


def _edit_item(turn: Turn, shelf: Shelf, key: str, values: dict[str, Any], opened: str) -> None:
    stock = shelf.stock(turn.campaign)
    saved, edited = stock.all[key], shelf.copy_type.model_validate({**values, "key": key})
    if edited.digest in (saved.digest, opened):
        return
    if opened not in ("", saved.digest):
        raise NoteClash(
            f"{saved.name} was edited elsewhere since you opened it, so nothing was changed."
            " Open it in another tab to compare."
        )
    _require_free_name(stock, edited.name, key)
    # Once edited, it is no longer what its author published.
    stored = edited.model_dump(mode="json")
    shelf.items(turn.campaign).filter(key=key).update(origin=LibraryItem.Origin.OWN, **stored)
    note_library_change(turn, f"{turn.seat} edited the {shelf.singular} {edited.name}.")


def _require_free_name(stock: Stock[Any], name: str, key: str | None) -> None:
    if stock.keys_by_name.get(folded(name), key) != key:
        raise Refusal(f"The library already has {name}.")


def _item(turn: Turn, shelf: Shelf, item_id: int) -> Any:
    turn.seat.require_guide()
    if item := shelf.items(turn.campaign).filter(pk=item_id).first():
        return item
    raise Http404


@act
def set_item_state(
    turn: Turn, shelf: Shelf, item_id: int, state: str, edits: dict[str, Any] | None = None, opened: str = ""
) -> None:
    """`edits` are what its form held, and are saved too."""
    item = _item(turn, shelf, item_id)
    if edits:
        _edit_item(turn, shelf, item.key, edits, opened)
    item.state = state
    item.save(update_fields=["state"])
    note_library_change(turn, f"{turn.seat} marked the {shelf.singular} {item} as {state}.")


@act
def copy_item(turn: Turn, shelf: Shelf, item_id: int, edits: dict[str, Any] | None = None) -> None:
    """`edits` are what its form held. They go into the copy alone."""
    item, stock = _item(turn, shelf, item_id), shelf.stock(turn.campaign)
    values = edits or dict(stock.all[item.key])
    values = values | {"name": _free_name(values["name"], set(stock.keys_by_name))}
    _add_item(turn, shelf, values, item.state, f"{turn.seat} copied the {shelf.singular} {item}.")


@act
def copy_library(turn: Turn, source: Campaign, replace: bool) -> None:
    """Add what this library lacks. With `replace`, items that both have take the source's values."""
    turn.seat.require_guide()
    added = replaced = 0
    for shelf in hooks_of(turn.campaign.game).shelves:
        stock, theirs = shelf.stock(turn.campaign), shelf.stock(source)
        incoming = [
            item
            for item in shelf.items(source)
            if item.key not in stock.all or (replace and theirs.all[item.key] != stock.all[item.key])
        ]
        keys = {item.key for item in incoming}
        require_room(shelf, len(keys | set(stock.all)))
        names = {name for name, key in stock.keys_by_name.items() if key not in keys}
        for item in incoming:
            item.pk, item.campaign, item.name = None, turn.campaign, _free_name(item.name, names)
            names.add(folded(item.name))
        gone, _ = shelf.items(turn.campaign).filter(key__in=keys).delete()
        shelf.items(turn.campaign).bulk_create(incoming)
        added, replaced = added + len(incoming) - gone, replaced + gone
    note_library_change(turn, f"From {source}: {counted(added, 'item')} added and {replaced} replaced.")


def _free_name(name: str, taken: set[str]) -> str:
    free, copies = name, 0
    while folded(free) in taken:
        copies += 1
        free = f"{name[:48]} (copy{f' {copies}' if copies > 1 else ''})"
    return free


@act
def set_house_rules(turn: Turn, values: dict[str, Any]) -> None:
    """`values` holds only the rules to change, so that two guides do not undo each other."""
    turn.seat.require_guide()
    before = house_rules_of(turn.campaign)
    after = before.model_validate(before.model_dump() | values)
    old, new = _worded(before), _worded(after)
    if changes := [Change(title, old[title], new[title]) for title in old if old[title] != new[title]]:
        turn.campaign.house_rules = after.model_dump(mode="json")
        turn.campaign.save(update_fields=["house_rules"])
        turn.log("house_rules", f"{turn.seat} changed the house rules.", {"changes": changes})
        turn.redraw = True


def _worded(rules: BaseHouseRules) -> dict[str, str]:
    fields = type(rules).model_fields
    return {
        fields[name].title or name: ("on" if value else "off") if isinstance(value, bool) else str(value)
        for name, value in rules
    }
