"""The party on a campaign's Home, and the sheets that wait for someone."""

from collections.abc import Iterator, Mapping

from campaigns.models import Seat
from campaigns.views.home import HomePart, ToDo

from .models import Persona
from .models.personas import NOTE_FIELDS

Status = Persona.Status


def party(seat: Seat, seats: Mapping[int, Seat]) -> HomePart:
    visible = Persona.objects.visible_to(seat).filter(is_npc=False).exclude(status__in=Persona.PUT_AWAY)
    personas = list(visible.defer(*NOTE_FIELDS).order_by("pk"))
    playing = [persona for persona in personas if persona.status == Status.READY]
    return HomePart(_to_dos(seat, personas, seats), {"party": playing})


def _to_dos(seat: Seat, personas: list[Persona], seats: Mapping[int, Seat]) -> Iterator[ToDo]:
    for persona in personas if seat.is_guide else ():
        if persona.status == Status.SUBMITTED:
            yield ToDo(f"{persona} waits for your approval", persona.url("sheet"))
        elif persona.status == Status.READY and (player := seats[persona.seat_id]).left_at:
            yield ToDo(f"{player} has left: hand over or retire {persona}", f"{persona.url('sheet')}#manage")
    own = [persona for persona in personas if persona.seat_id == seat.pk]
    if not (own or seat.is_guide):
        yield ToDo(f"Build your {seat.campaign.game.persona}", seat.campaign.url("personas"))
    for persona in own:
        if persona.status == Status.DRAFT:
            text = f"{persona} was sent back: {persona.review_note}" if persona.review_note else ""
            yield ToDo(text or f"Finish building {persona}", persona.url("builder"))
        elif persona.status == Status.READY and (xp := persona.points.get("xp", 0)) > 0:
            yield ToDo(f"{persona} has {xp} XP to spend", persona.url("advancement"))
