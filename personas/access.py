"""Finding a persona from the viewer's seat."""

from django.shortcuts import get_object_or_404

from campaigns.models import Seat

from .models import Persona


def seen_persona(seat: Seat, persona_id: int) -> Persona:
    return get_object_or_404(Persona.objects.visible_to(seat), pk=persona_id)


def run_persona(seat: Seat, persona_id: int, *statuses: Persona.Status) -> Persona:
    """A persona that this seat may act for: its own, or any if it is the guide's."""
    persona = seen_persona(seat, persona_id)
    persona.require_run_by(seat)
    if statuses:
        persona.require_status(*statuses)
    return persona


def playing_persona(seat: Seat, persona_id: int) -> Persona:
    return run_persona(seat, persona_id, Persona.Status.READY)
