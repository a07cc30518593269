"""What is kept by hand in play: health, Determination, Taints, side effects and Connections."""

from typing import Any

from django.db.models import Q

from campaigns.acts import Act, act
from campaigns.cards import Card, whole_card
from campaigns.entry_kinds import data_of
from campaigns.models import Audience, Entry
from personas import ledger
from personas.access import playing_persona
from personas.base_builds import Edit
from personas.building import save_build
from personas.entries import persona_id_in
from personas.ledger_effects import Effect, Step
from personas.models import Persona
from toolkit.refusals import Refusal

from ..builder.edits import require_short
from ..entries import MarkChange, Marking, TrackChange
from ..sheet.build import Build
from ..sheet.secret_taints import secret_taints
from ..sheet.sheet import sheet_of
from .dice_pools import condition_of

MARKS = {"taints": "Taint", "side_effects": "side effect"}


@act
def set_health(act: Act, persona_id: int, health: int) -> None:
    persona = playing_persona(act.seat, persona_id)
    _set_track(
        act, persona, "health", "wounds", condition_of(persona).health, health, sheet_of(persona).health_boxes
    )


@act
def set_determination(act: Act, persona_id: int, score: int) -> None:
    persona = playing_persona(act.seat, persona_id)
    held, most = condition_of(persona).determination, sheet_of(persona).determination
    _set_track(act, persona, "temporary Determination", "shaken", held, score, most)


def _set_track(act: Act, persona: Persona, name: str, used: str, held: int, wanted: int, most: int) -> None:
    if not 0 <= wanted <= most:
        raise Refusal(f"{persona}'s {name} runs from 0 to {most}.")
    if wanted != held:
        # As a change, so that it still holds if an earlier blow is voided. Only a full recovery is absolute.
        step = Step(kind=used, to=0) if wanted == most else Step(kind=used, add=held - wanted, most=most)
        # What it was before may follow from a secret roll.
        text = f"{persona}'s {name} is now {wanted}."
        ledger.record(act, persona, TrackChange(), text, points=Effect(steps=(step,), shows=(used,)))
        act.redraw = True


def write_mark(act: Act, persona: Persona, field: str, text: str, drop: bool = False) -> dict[str, Any]:
    """`field` is one of MARKS. Returns the fields of its `Marking`, if anything changed."""
    held = getattr(sheet_of(persona).build, field)
    if (text in held) != drop:
        return {}
    marks = tuple(mark for mark in held if mark != text) if drop else (*held, text)
    require_short(len(marks), f"{MARKS[field]}s")
    persona.build_json = sheet_of(persona).build.but(**{field: marks}).model_dump_json()
    persona.save(update_fields=["build_json"])
    act.redraw = True
    return {"field": field, "mark": text, "drop": drop}


def erase_marks(act: Act, card: Card) -> None:
    """Reverse what a void entry and its amendments wrote on a sheet."""
    for entry in (part.entry for part in card.walk() if not part.is_void):
        data = data_of(entry, act.campaign.game)
        if isinstance(data, Marking) and data.mark and not (data.drop and _was_given_in_vain(entry, data)):
            persona = act.campaign.personas.get(pk=persona_id_in(entry))
            write_mark(act, persona, data.field, data.mark, not data.drop)


def _was_given_in_vain(removal: Entry, data: Marking) -> bool:
    """Whether the entry that had written the mark is void by now."""
    same = Q(data__persona=data.persona, data__field=data.field, data__mark=data.mark, data__drop=False)
    earlier = Entry.objects.filter(same, campaign=removal.campaign_id, number__lt=removal.number)
    given = earlier.order_by("number").last()
    return bool(given and any(whole_card(each).is_void for each in (given, given.amends) if each))


@act
def mark(act: Act, persona_id: int, field: str, text: str, drop: bool = False) -> None:
    act.seat.require_guide()
    persona = playing_persona(act.seat, persona_id)
    audience = Audience.PRIVATE if text in secret_taints(persona.balances, persona.secret_entries()) else None
    if written := write_mark(act, persona, field, text, drop):
        told = f"{persona} {'is rid of' if drop else 'gains'} a {MARKS[field]}: {text}"
        ledger.record(act, persona, MarkChange(**written), told, audience=audience)


@act
def change_connections(act: Act, persona_id: int, change: Edit[Build]) -> None:
    """Friends come and go in play, without a trip back to the builder."""
    persona = playing_persona(act.seat, persona_id)
    build = change.apply(sheet_of(persona).build, act.seat)
    obstacle = sheet_of(persona).connection_obstacle(act.seat)
    if obstacle and len(build.connections) > len(sheet_of(persona).build.connections):
        raise Refusal(obstacle)
    if build != sheet_of(persona).build:
        save_build(act, persona, build, doing=f"{persona}'s Connections changed.")
