"""The guide's own cast: sheets with no budget, which players never read."""

import re
from typing import Any

from campaigns.acts import Acting, act
from toolkit.refusals import Refusal

from . import ledger
from .access import playing_persona
from .building import save_build
from .builds import BaseBuild, Edit
from .entries import Begun, StatusChange
from .hooks import persona_hooks
from .lifecycle import add_persona
from .models import Persona

MOST_EXTRAS = 30


def add_npcs(
    acting: Acting, name: str, build: BaseBuild, count: int = 1, hidden: bool = True
) -> list[Persona]:
    """Several are numbered, from after the highest number that the name already has."""
    return [
        _add(acting, each, build, hidden)
        for each in ([name] if count == 1 else _numbered(acting, name, count))
    ]


def _add(acting: Acting, name: str, build: BaseBuild, hidden: bool) -> Persona:
    acting.seat.require_guide()
    npc = add_persona(
        acting,
        name=name,
        build_json=build.model_dump_json(),
        is_npc=True,
        hidden=hidden,
        status=Persona.Status.READY,
    )
    points = persona_hooks(acting.campaign.game).opening_points(npc.sheet)
    ledger.record(acting, npc, Begun(), f"{acting.seat} made {npc}.", points=points)
    acting.redraw = True
    return npc


def _numbered(acting: Acting, name: str, count: int) -> list[str]:
    stem = re.sub(r" [0-9]+$", "", name)[:74]
    taken = acting.campaign.personas.filter(is_npc=True, name__startswith=stem).values_list("name", flat=True)
    numbers = (re.fullmatch(r" ([0-9]{1,5})", other.removeprefix(stem)) for other in taken)
    last = max((int(number[1]) for number in numbers if number), default=0)
    return [f"{stem} {last + extra}" for extra in range(1, count + 1)]


def _npc(acting: Acting, persona_id: int) -> Persona:
    acting.seat.require_guide()
    npc = playing_persona(acting.seat, persona_id)
    if not npc.is_npc:
        raise Refusal(f"{npc} is a player's {acting.campaign.game.persona}, not an NPC.")
    return npc


@act
def create(acting: Acting, name: str, ratings: Edit[Any], count: int = 1, hidden: bool = True) -> None:
    build = ratings.apply(persona_hooks(acting.campaign.game).new_build(acting.campaign), acting.seat)
    add_npcs(acting, name, build, count, hidden)


@act
def revise(acting: Acting, persona_id: int, ratings: Edit[Any]) -> None:
    npc = _npc(acting, persona_id)
    save_build(acting, npc, ratings.apply(npc.build, acting.seat), doing=f"{acting.seat} edited {npc}.")


@act
def add_extras(acting: Acting, persona_id: int, count: int) -> None:
    """Each has a sheet and points of its own."""
    npc = _npc(acting, persona_id)
    for name in _numbered(acting, npc.name, count):
        _add(acting, name, npc.build, npc.hidden)


@act
def set_hidden(acting: Acting, persona_id: int, hidden: bool) -> None:
    """Showing an NPC opens its later rolls. Its earlier ones stay secret until each is revealed."""
    npc = _npc(acting, persona_id)
    npc.hidden = hidden
    npc.save(update_fields=["hidden"])
    ledger.record(
        acting, npc, StatusChange(), f"{acting.seat} {'hid' if hidden else 'showed'} {npc}.", on_table=False
    )
    acting.redraw = True
