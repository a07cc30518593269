"""Finding a persona from the viewer's seat."""

from collections.abc import Iterable

from django.http import Http404

from campaigns.models import Seat
from campaigns.prepared import prepared

from .models import Persona
from .models.personas import NOTE_FIELDS

_seen = prepared(lambda seat, pk: Persona.objects.visible_to(seat).filter(pk=pk))
_several = prepared(lambda seat, pks: Persona.objects.visible_to(seat).with_points().filter(pk__in=pks))
_cast = prepared(
    lambda seat: (
        Persona.objects.visible_to(seat)
        .exclude(status__in=Persona.PUT_AWAY)
        .with_points()
        .defer(*NOTE_FIELDS)
        .order_by("pk")
    )
)


def _at_the_table(seat: Seat, personas: list[Persona]) -> list[Persona]:
    for persona in personas:
        persona.campaign = seat.campaign
    return personas


def seen_persona(seat: Seat, persona_id: int) -> Persona:
    for persona in _at_the_table(seat, _seen(seat, persona_id)):
        return persona
    raise Http404


def cast_of(seat: Seat) -> list[Persona]:
    """Every sheet that the seat may read and that has not been put away, with its points but no notes."""
    return _at_the_table(seat, _cast(seat))


def run_persona(seat: Seat, persona_id: int, *statuses: Persona.Status) -> Persona:
    """A persona that this seat may act for: its own, or any if it is the guide's."""
    persona = seen_persona(seat, persona_id)
    persona.require_run_by(seat)
    if statuses:
        persona.require_status(*statuses)
    return persona


def playing_persona(seat: Seat, persona_id: int) -> Persona:
    return run_persona(seat, persona_id, Persona.Status.READY)


def playing_with_points(seat: Seat, persona_id: int) -> Persona:
    """One query fewer than `playing_persona`, where its points will be read."""
    return playing_personas(seat, [persona_id])[0]


def playing_personas(seat: Seat, persona_ids: Iterable[int]) -> list[Persona]:
    """Several at once, with their points, in the order asked for."""
    wanted = list(dict.fromkeys(persona_ids))
    found = {persona.pk: persona for persona in _at_the_table(seat, _several(seat, wanted))}
    if len(found) < len(wanted):
        raise Http404
    for persona in found.values():
        persona.require_run_by(seat)
        persona.require_status(Persona.Status.READY)
    return [found[persona_id] for persona_id in wanted]
