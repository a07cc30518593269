"""Acts that change a build: the builder's edits, and accepting the library's."""

from collections.abc import Callable, Mapping
from typing import Any

from campaigns.acts import Act, act
from campaigns.models import Seat
from toolkit.refusals import Refusal

from . import ledger
from .access import controlled_persona
from .base_builds import BaseBuild, Edit
from .differences import changes_between, difference_for
from .entries import SheetChange
from .models import Persona


def save_build(act: Act, persona: Persona, build: BaseBuild, *, xp: int = 0, doing: str) -> None:
    before = persona.sheet
    persona.build_json = build.model_dump_json()
    persona.save(update_fields=["build_json", "undoable_advances"])
    in_play = persona.status == Persona.Status.READY
    changes = changes_between(before, persona.sheet)
    points = {"xp": xp} if xp else None
    ledger.record(act, persona, SheetChange(changes=changes), doing, points=points, on_table=in_play)
    act.redraw |= in_play


def act_on(
    seat: Seat, key: str, persona_id: int, status: Persona.Status, perform: Callable[[Act, Persona], None]
) -> Persona:
    """One act on one persona. Returns it as the act left it, so that its page need not fetch it again."""
    acted_on = []

    @act
    def locked(act: Act) -> None:
        persona = controlled_persona(act.seat, persona_id, status)
        perform(act, persona)
        acted_on.append(persona)

    return controlled_persona(seat, persona_id) if locked(seat, key).repeated else acted_on[0]


def edit(
    seat: Seat, key: str, persona_id: int, change: Edit[Any], status: Persona.Status = Persona.Status.DRAFT
) -> Persona:
    def apply(act: Act, persona: Persona) -> None:
        build = change.apply(persona.build, act.seat)
        if build != persona.build:
            save_build(act, persona, build, doing=f"{act.seat} worked on {persona}.")

    return act_on(seat, key, persona_id, status, apply)


@act
def accept_differences(act: Act, shown: Mapping[int, str]) -> None:
    """`shown` holds, by persona, the digest of the difference that was on the page."""
    for persona_id, digest in shown.items():
        persona = controlled_persona(act.seat, persona_id)
        if difference := difference_for(persona):
            if difference.digest != digest:
                raise Refusal(f"{persona} or the library has changed since this page was drawn. Reload it.")
            save_build(act, persona, difference.build, doing=f"{act.seat} accepted changes to {persona}.")
