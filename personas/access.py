"""Finding a persona from the viewer's seat."""

from collections.abc import Iterable

from django.http import Http404

from campaigns.models import Seat
from campaigns.prepared import prepared

from .models import Persona
from .models.personas import NOTE_FIELDS

_seen = prepared(lambda seat, pk: Persona.objects.visible_to(seat).filter(pk=pk))
_cast = prepared(
    lambda seat: (
        Persona.objects.visible_to(seat)
        .exclude(status__in=Persona.PUT_AWAY)
        .with_points()
        .defer(*NOTE_FIELDS)
        .order_by("pk")
    )
)


def seen_persona(seat: Seat, persona_id: int) -> Persona:
    for persona in _seen(seat, persona_id):
        persona.campaign = seat.campaign
        return persona
    raise Http404


def cast_of(seat: Seat) -> list[Persona]:
    """Every sheet that the seat may read and that has not been put away, with its points but no notes."""
    cast = _cast(seat)
    for persona in cast:
        persona.campaign = seat.campaign
    return cast


def run_persona(seat: Seat, persona_id: int, *statuses: Persona.Status) -> Persona:
    """A persona that this seat may act for: its own, or any if it is the guide's."""
    persona = seen_persona(seat, persona_id)
    persona.require_run_by(seat)
    if statuses:
        persona.require_status(*statuses)
    return persona


def playing_persona(seat: Seat, persona_id: int) -> Persona:
    return run_persona(seat, persona_id, Persona.Status.READY)


def playing_personas(seat: Seat, persona_ids: Iterable[int]) -> list[Persona]:
    """Several at once, with their points, in the order asked for."""
    wanted = list(dict.fromkeys(persona_ids))
    found = Persona.objects.visible_to(seat).with_points().in_bulk(wanted)
    if len(found) < len(wanted):
        raise Http404
    for persona in found.values():
        persona.require_run_by(seat)
        persona.require_status(Persona.Status.READY)
    return [found[persona_id] for persona_id in wanted]
