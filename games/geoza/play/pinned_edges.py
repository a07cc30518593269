"""Pinning an Edge to a skill, for its one-tap roll."""

from campaigns.acts import Act, act
from personas import ledger
from personas.access import playing_persona
from personas.entries import SheetChange
from toolkit.refusals import Refusal

from ..sheet.build import Trait
from ..sheet.sheet import sheet_of


@act
def pin(act: Act, persona_id: int, test: str, edge: str) -> None:
    """`test` is a skill's trait. With no Edge, it unpins. The table is not told, as each card names it."""
    persona = playing_persona(act.seat, persona_id)
    sheet = sheet_of(persona)
    rows = {str(row.rated.trait.identity): row for row in sheet.skills}
    trait = str(Trait.read(test).identity)
    if trait not in rows or (edge and edge not in sheet.pinnable(rows[trait])):
        raise Refusal(f"Choose one of {persona}'s Edges, and a skill that {persona} can roll.")
    row = rows[trait]
    if edge == row.pinned:
        return
    pins = {key: held for key, held in (sheet.build.pins | {trait: edge}).items() if held and key in rows}
    persona.build_json = sheet.build.but(pins=pins).model_dump_json()
    persona.save(update_fields=["build_json"])
    text = f"pinned {edge} to" if edge else f"unpinned {row.pinned} from"
    ledger.record(
        act, persona, SheetChange(changes=[]), f"{act.seat} {text} {persona}'s {row.name}.", on_table=False
    )
    act.redraw = True
