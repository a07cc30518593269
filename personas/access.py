"""Finding a persona from the viewer's seat."""

from collections.abc import Iterable

from django.http import Http404

from campaigns.models import Campaign, Seat
from campaigns.request_cache import memo_of, once_a_revision

from .models import Persona
from .models.personas import NOTE_FIELDS, PersonaQuerySet


def at_the_table(seat: Seat, personas: PersonaQuerySet) -> list[Persona]:
    """Keeps personas that were read with their points, so that `in_play` need not read them again."""
    memo_of(seat.campaign, Persona).update((persona.pk, persona) for persona in personas)
    return list(personas)


def in_play(campaign: Campaign, persona_id: int | None) -> Persona | None:
    """For working out what cards offer, and never to draw. It is seldom a query, and at most one."""
    if not persona_id:
        return None
    persona: Persona | None = memo_of(campaign, Persona).get(persona_id)
    persona = persona or _all_in_play(campaign).get(persona_id)
    return persona if persona and persona.status == Persona.Status.READY else None


@once_a_revision
def _all_in_play(campaign: Campaign) -> dict[int, Persona]:
    return campaign.personas.filter(status=Persona.Status.READY).with_points().defer(*NOTE_FIELDS).in_bulk()


def seen_persona(seat: Seat, persona_id: int) -> Persona:
    for persona in at_the_table(seat, Persona.objects.visible_to(seat).filter(pk=persona_id)):
        return persona
    raise Http404


def cast_of(seat: Seat) -> list[Persona]:
    """Every sheet that the seat may read and that has not been put away, with its points but no notes."""
    cast = Persona.objects.visible_to(seat).exclude(status__in=Persona.PUT_AWAY)
    return at_the_table(seat, cast.defer(*NOTE_FIELDS).order_by("pk"))


def controlled_persona(seat: Seat, persona_id: int, *statuses: Persona.Status) -> Persona:
    """A persona that this seat may act for: its own, or any if it is the guide's."""
    persona = seen_persona(seat, persona_id)
    persona.require_controlled_by(seat)
    if statuses:
        persona.require_status(*statuses)
    return persona


def playing_persona(seat: Seat, persona_id: int) -> Persona:
    return controlled_persona(seat, persona_id, Persona.Status.READY)


def playing_personas(seat: Seat, persona_ids: Iterable[int]) -> list[Persona]:
    """Several at once, in the order asked for."""
    wanted = list(dict.fromkeys(persona_ids))
    found = {
        each.pk: each for each in at_the_table(seat, Persona.objects.visible_to(seat).filter(pk__in=wanted))
    }
    if len(found) < len(wanted):
        raise Http404
    for persona in found.values():
        persona.require_controlled_by(seat)
        persona.require_status(Persona.Status.READY)
    return [found[persona_id] for persona_id in wanted]


def controlled_in_play(seat: Seat) -> list[Persona]:
    """Those that the seat runs, players' first."""
    personas = Persona.objects.visible_to(seat).filter(status=Persona.Status.READY).order_by("is_npc", "pk")
    return [persona for persona in personas if persona.is_controlled_by(seat)]
