"""What is kept by hand in play: health, Determination, Taints, side effects and Connections."""

from campaigns.acts import Turn, act
from campaigns.refusals import Refusal
from personas import ledger
from personas.access import playing_persona
from personas.building import save_build
from personas.games import Edit
from personas.gieden.build import Build
from personas.gieden.edits import require_short
from personas.models import Persona

from .plans import condition_of

MARKS = {"taints": "Taint", "side_effects": "side effect"}


@act
def set_health(turn: Turn, persona_id: int, health: int) -> None:
    persona = playing_persona(turn.seat, persona_id)
    _set_track(
        turn, persona, "health", "wounds", condition_of(persona).health, health, persona.sheet.health_boxes
    )


@act
def set_determination(turn: Turn, persona_id: int, score: int) -> None:
    persona = playing_persona(turn.seat, persona_id)
    held, most = condition_of(persona).determination, persona.sheet.determination
    _set_track(turn, persona, "temporary Determination", "shaken", held, score, most)


def _set_track(turn: Turn, persona: Persona, name: str, used: str, held: int, wanted: int, most: int) -> None:
    if not 0 <= wanted <= most:
        raise Refusal(f"{persona}'s {name} runs from 0 to {most}.")
    if wanted != held:
        text = f"{persona}'s {name} goes from {held} to {wanted}."
        ledger.record(
            turn, persona, "condition", text, points=condition_of(persona).set_to(**{used: most - wanted})
        )
        turn.redraw = True


def write_mark(turn: Turn, persona: Persona, field: str, text: str, drop: bool = False) -> None:
    """`field` is one of MARKS."""
    turn.seat.require_guide()
    held = getattr(persona.build, field)
    if (text in held) == drop:
        marks = tuple(mark for mark in held if mark != text) if drop else (*held, text)
        require_short(len(marks), f"{MARKS[field]}s")
        doing = f"{persona} {'is rid of' if drop else 'gains'} a {MARKS[field]}."
        save_build(turn, persona, persona.build.but(**{field: marks}), doing=doing)


@act
def mark(turn: Turn, persona_id: int, field: str, text: str, drop: bool = False) -> None:
    write_mark(turn, playing_persona(turn.seat, persona_id), field, text, drop)


@act
def change_connections(turn: Turn, persona_id: int, change: Edit[Build]) -> None:
    """Friends come and go in play, without a trip back to the builder."""
    persona = playing_persona(turn.seat, persona_id)
    build = change.apply(persona.build, turn.seat)
    obstacle = persona.sheet.connection_obstacle(turn.seat)
    if obstacle and len(build.connections) > len(persona.build.connections):
        raise Refusal(obstacle)
    if build != persona.build:
        save_build(turn, persona, build, doing=f"{persona}'s Connections changed.")
