"""The act that imports a previewed spreadsheet: every row, or none."""

from campaigns.acts import Act, act
from toolkit.refusals import Refusal

from ..library import note_library_change, require_room
from ..models import LibraryItem
from ..shelves import Shelf
from .rows_to_items import preview_of


@act
def import_items(act: Act, shelf: Shelf, text: str, shown_digest: str) -> None:
    act.seat.require_guide()
    contents, preview = shelf.contents(act.campaign), preview_of(text, shelf, act.campaign)
    if preview.problems:
        raise Refusal("Nothing was imported, because some rows have problems.")
    if preview.digest != shown_digest:
        raise Refusal(
            "Nothing was imported: the rows or the library changed after the preview. Check this one."
        )
    require_room(shelf, len(contents.all) + len(preview.new))
    items = []
    for line in preview.new + preview.changed:
        # Hiding an item leaves it its author's. Any other change makes it this campaign's.
        is_same = line.item == contents.all.get(line.item.key)
        origin = contents.rows[line.item.key].origin if is_same else LibraryItem.Origin.OWN
        values = line.item.model_dump(mode="json")
        items.append(shelf.model(campaign=act.campaign, state=line.state, origin=origin, **values))
    shelf.items(act.campaign).bulk_create(
        items,
        update_conflicts=True,
        unique_fields=["campaign", "key"],
        update_fields=["state", "origin", *shelf.copy_type.model_fields.keys() - {"key"}],
    )
    note_library_change(
        act, f"{act.seat} imported {shelf.plural}: {len(preview.new)} new and {len(preview.changed)} changed."
    )
