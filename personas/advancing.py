"""Spending XP on a persona in play, and taking that back."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from django import forms

from campaigns.acts import Act
from campaigns.models import Seat
from toolkit.forms import WholeNumberField
from toolkit.refusals import Refusal, cleaned
from toolkit.text import digest_of

from .building import act_on, save_build
from .hooks import persona_hooks
from .models import Persona


class ShownPrice(forms.Form):
    price = WholeNumberField(0, 9999, required=False)


def advance(seat: Seat, key: str, persona_id: int, choice: Mapping[str, Any]) -> Persona:
    return act_on(seat, key, persona_id, Persona.Status.READY, partial(_advance, choice=choice))


def undo_advance(seat: Seat, key: str, persona_id: int, shown: str = "") -> Persona:
    """`shown` is the `advances_digest` that the page was drawn with."""
    return act_on(seat, key, persona_id, Persona.Status.READY, partial(_undo_advance, shown=shown))


def advances_digest(persona: Persona) -> str:
    return digest_of(" ".join(advance.model_dump_json() for advance in persona.build.advances))


def can_undo_advance(persona: Persona, seat: Seat) -> bool:
    return bool(persona.build.advances if seat.is_guide else persona.undoable_advances)


def settle_advances(persona: Persona) -> None:
    """Called by every roll, so that a rank cannot be bought, used and handed back."""
    if persona.undoable_advances:
        persona.undoable_advances = 0
        persona.save(update_fields=["undoable_advances"])


def _advance(act: Act, persona: Persona, choice: Mapping[str, Any]) -> None:
    hooks = persona_hooks(act.campaign.game)
    build = hooks.advanced(persona.build, act.seat, choice)
    for problem in hooks.sheet_type(build).problems:
        if problem not in persona.sheet.problems:
            raise Refusal(f"That would break a rule. {problem}")
    price, held = build.advances[-1].price, persona.points.get("xp", 0)
    if (shown := cleaned(ShownPrice(choice))["price"]) not in (None, price):
        raise Refusal(f"That now costs {price} XP, not {shown}, so nothing was spent. Reload the page.")
    if price > held:
        raise Refusal(f"That costs {price} XP, and {persona} has {held}.")
    persona.undoable_advances += 1
    save_build(act, persona, build, xp=-price, doing=f"{persona} advanced, for {price} XP.")


def _undo_advance(act: Act, persona: Persona, shown: str) -> None:
    if not can_undo_advance(persona, act.seat):
        raise Refusal(f"Nothing to undo. Once {persona} has rolled, only the {act.campaign.game.guide} can.")
    if shown not in ("", advances_digest(persona)):
        raise Refusal(f"{persona}'s last advance is another one now, so nothing was undone. Reload the page.")
    *earlier, last = persona.build.advances
    persona.undoable_advances = max(persona.undoable_advances - 1, 0)
    build = persona_hooks(act.campaign.game).tidied(persona.build.but(advances=tuple(earlier)))
    doing = f"{act.seat} undid an advance of {persona}'s, for {last.price} XP back."
    save_build(act, persona, build, xp=last.price, doing=doing)
