"""The guide's own cast: sheets with no budget, which players never read."""

import re
from typing import Any

from campaigns.acts import Turn, act
from toolkit.refusals import Refusal

from . import ledger
from .access import playing_persona
from .building import save_build
from .builds import BaseBuild, Edit
from .hooks import hooks_of
from .lifecycle import add_persona
from .models import Persona

MOST_EXTRAS = 30


def add_npcs(turn: Turn, name: str, build: BaseBuild, count: int = 1, hidden: bool = True) -> list[Persona]:
    """Several are numbered, from after the highest number that the name already has."""
    return [
        _add(turn, each, build, hidden) for each in ([name] if count == 1 else _numbered(turn, name, count))
    ]


def _add(turn: Turn, name: str, build: BaseBuild, hidden: bool) -> Persona:
    turn.seat.require_guide()
    npc = add_persona(
        turn,
        name=name,
        build_json=build.model_dump_json(),
        is_npc=True,
        hidden=hidden,
        status=Persona.Status.READY,
    )
    points = hooks_of(turn.campaign.game).opening_points(npc.sheet)
    ledger.record(turn, npc, "begun", f"{turn.seat} made {npc}.", points=points, on_table=False)
    turn.redraw = True
    return npc


def _numbered(turn: Turn, name: str, count: int) -> list[str]:
    stem = re.sub(r" [0-9]+$", "", name)[:74]
    taken = turn.campaign.personas.filter(is_npc=True, name__startswith=stem).values_list("name", flat=True)
    numbers = (re.fullmatch(r" ([0-9]{1,5})", other.removeprefix(stem)) for other in taken)
    last = max((int(number[1]) for number in numbers if number), default=0)
    return [f"{stem} {last + extra}" for extra in range(1, count + 1)]


def _npc(turn: Turn, persona_id: int) -> Persona:
    turn.seat.require_guide()
    npc = playing_persona(turn.seat, persona_id)
    if not npc.is_npc:
        raise Refusal(f"{npc} is a player's {turn.campaign.game.persona}, not an NPC.")
    return npc


@act
def create(turn: Turn, name: str, ratings: Edit[Any], count: int = 1, hidden: bool = True) -> None:
    build = ratings.apply(hooks_of(turn.campaign.game).new_build(turn.campaign), turn.seat)
    add_npcs(turn, name, build, count, hidden)


@act
def revise(turn: Turn, persona_id: int, ratings: Edit[Any]) -> None:
    npc = _npc(turn, persona_id)
    save_build(turn, npc, ratings.apply(npc.build, turn.seat), doing=f"{turn.seat} edited {npc}.")


@act
def add_extras(turn: Turn, persona_id: int, count: int) -> None:
    """Each has a sheet and points of its own."""
    npc = _npc(turn, persona_id)
    for name in _numbered(turn, npc.name, count):
        _add(turn, name, npc.build, npc.hidden)


@act
def set_hidden(turn: Turn, persona_id: int, hidden: bool) -> None:
    """Showing an NPC opens its later rolls. Its earlier ones stay secret until each is revealed."""
    npc = _npc(turn, persona_id)
    npc.hidden = hidden
    npc.save(update_fields=["hidden"])
    ledger.record(turn, npc, "status", f"{turn.seat} {'hid' if hidden else 'showed'} {npc}.", on_table=False)
    turn.redraw = True
