"""Acts that change what is on a sheet: building, advancing, and accepting library edits."""

from collections.abc import Mapping
from typing import Any

from campaigns.acts import Turn, act
from campaigns.refusals import Refusal

from . import ledger
from .access import playing_persona, run_persona
from .differences import changes_between, difference_for
from .games import BaseBuild, Edit, hooks_of
from .models import Persona


def save_build(turn: Turn, persona: Persona, build: BaseBuild, *, xp: int = 0, doing: str) -> None:
    before = persona.sheet
    persona.build_json = build.model_dump_json()
    persona.save(update_fields=["build_json", "undoable_advances"])
    in_play = persona.status == Persona.Status.READY
    changes = changes_between(before, persona.sheet)
    points = {"xp": xp} if xp else None
    ledger.record(turn, persona, "sheet", doing, {"changes": changes}, points=points, on_table=in_play)
    turn.redraw |= in_play


@act
def edit(turn: Turn, persona_id: int, change: Edit[Any]) -> None:
    persona = run_persona(turn.seat, persona_id, Persona.Status.DRAFT)
    build = change.apply(persona.build, turn.seat)
    if build != persona.build:
        save_build(turn, persona, build, doing=f"{turn.seat} worked on {persona}.")


@act
def advance(turn: Turn, persona_id: int, choice: Mapping[str, Any]) -> None:
    persona = playing_persona(turn.seat, persona_id)
    hooks = hooks_of(turn.campaign.game)
    build = hooks.advanced(persona.build, turn.seat, choice)
    for problem in hooks.sheet_of(build).problems:
        if problem not in persona.sheet.problems:
            raise Refusal(f"That would break a rule. {problem}")
    price, held = build.advances[-1].price, persona.points.get("xp", 0)
    if price > held:
        raise Refusal(f"That costs {price} XP, and {persona} has {held}.")
    persona.undoable_advances += 1
    save_build(turn, persona, build, xp=-price, doing=f"{persona} advanced, for {price} XP.")


@act
def undo_advance(turn: Turn, persona_id: int) -> None:
    persona = playing_persona(turn.seat, persona_id)
    if not can_undo_advance(persona, turn.seat.is_guide):
        raise Refusal(f"Nothing to undo. Once {persona} has rolled, only the {turn.campaign.game.guide} can.")
    *earlier, last = persona.build.advances
    persona.undoable_advances = max(persona.undoable_advances - 1, 0)
    build = hooks_of(turn.campaign.game).tidied(persona.build.model_copy(update={"advances": tuple(earlier)}))
    doing = f"{turn.seat} undid an advance of {persona}'s, for {last.price} XP back."
    save_build(turn, persona, build, xp=last.price, doing=doing)


def can_undo_advance(persona: Persona, as_guide: bool) -> bool:
    return bool(persona.build.advances if as_guide else persona.undoable_advances)


def settle_advances(persona: Persona) -> None:
    """Called by every roll, so that a rank cannot be bought, used and handed back."""
    if persona.undoable_advances:
        persona.undoable_advances = 0
        persona.save(update_fields=["undoable_advances"])


@act
def accept_differences(turn: Turn, shown: Mapping[int, str]) -> None:
    """`shown` holds, by persona, the digest of the difference that was on the page."""
    for persona_id, digest in shown.items():
        persona = run_persona(turn.seat, persona_id)
        if difference := difference_for(persona):
            if difference.digest != digest:
                raise Refusal(f"{persona} or the library has changed since this page was drawn. Reload it.")
            save_build(turn, persona, difference.build, doing=f"{turn.seat} accepted changes to {persona}.")
