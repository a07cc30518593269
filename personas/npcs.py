"""The guide's own cast: sheets with no budget, which players never read."""

import re
from typing import Any

from campaigns.acts import Act, act
from toolkit.refusals import Refusal

from . import ledger
from .access import playing_persona
from .base_builds import BaseBuild, Edit
from .building import save_build
from .entries import Begun, StatusChange
from .hooks import persona_hooks
from .lifecycle import add_persona
from .models import Persona

MOST_EXTRAS = 30


def add_npcs(act: Act, name: str, build: BaseBuild, count: int = 1, hidden: bool = True) -> list[Persona]:
    """Several are numbered, from after the highest number that the name already has."""
    return [
        _add(act, each, build, hidden) for each in ([name] if count == 1 else _numbered(act, name, count))
    ]


def _add(act: Act, name: str, build: BaseBuild, hidden: bool) -> Persona:
    act.seat.require_guide()
    npc = add_persona(
        act,
        name=name,
        build_json=build.model_dump_json(),
        is_npc=True,
        hidden=hidden,
        status=Persona.Status.READY,
    )
    points = persona_hooks(act.campaign.game).opening_points(npc.sheet)
    ledger.record(act, npc, Begun(), f"{act.seat} made {npc}.", points=points)
    act.redraw = True
    return npc


def _numbered(act: Act, name: str, count: int) -> list[str]:
    stem = re.sub(r" [0-9]+$", "", name)[:74]
    taken = act.campaign.personas.filter(is_npc=True, name__startswith=stem).values_list("name", flat=True)
    numbers = (re.fullmatch(r" ([0-9]{1,5})", other.removeprefix(stem)) for other in taken)
    last = max((int(number[1]) for number in numbers if number), default=0)
    return [f"{stem} {last + extra}" for extra in range(1, count + 1)]


def _npc(act: Act, persona_id: int) -> Persona:
    act.seat.require_guide()
    npc = playing_persona(act.seat, persona_id)
    if not npc.is_npc:
        raise Refusal(f"{npc} is a player's {act.campaign.game.persona}, not an NPC.")
    return npc


@act
def create(act: Act, name: str, ratings: Edit[Any], count: int = 1, hidden: bool = True) -> None:
    build = ratings.apply(persona_hooks(act.campaign.game).new_build(act.campaign), act.seat)
    add_npcs(act, name, build, count, hidden)


@act
def revise(act: Act, persona_id: int, ratings: Edit[Any]) -> None:
    npc = _npc(act, persona_id)
    save_build(act, npc, ratings.apply(npc.build, act.seat), doing=f"{act.seat} edited {npc}.")


@act
def add_extras(act: Act, persona_id: int, count: int) -> None:
    """Each has a sheet and points of its own."""
    npc = _npc(act, persona_id)
    for name in _numbered(act, npc.name, count):
        _add(act, name, npc.build, npc.hidden)


@act
def set_hidden(act: Act, persona_id: int, hidden: bool) -> None:
    """Showing an NPC opens its later rolls. Its earlier ones stay secret until each is revealed."""
    npc = _npc(act, persona_id)
    npc.hidden = hidden
    npc.save(update_fields=["hidden"])
    ledger.record(
        act,
        npc,
        StatusChange(hidden=hidden),
        f"{act.seat} {'hid' if hidden else 'showed'} {npc}.",
        on_table=False,
    )
    act.redraw = True
