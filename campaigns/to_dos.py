"""What waits for a seat between game nights."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from personas.models import Persona

from .models import Seat, Webhook

Status = Persona.Status


class ToDo(NamedTuple):
    text: str
    path: str


def to_dos_for(seat: Seat, personas: list[Persona], seats: Mapping[int, Seat]) -> Iterator[ToDo]:
    """`personas` are the players' sheets that the seat can see."""
    if not seat.plays:
        return
    campaign = seat.campaign
    own = [persona for persona in personas if persona.seat_id == seat.pk]
    if seat.is_guide:
        yield from _for_a_guide(seat, personas, seats)
    elif not own:
        yield ToDo(f"Build your {campaign.game.persona}", campaign.url("personas"))
    for persona in own:
        if persona.status == Status.DRAFT:
            text = f"{persona} was sent back: {persona.review_note}" if persona.review_note else ""
            yield ToDo(text or f"Finish building {persona}", persona.url("builder"))
        elif persona.status == Status.READY and (xp := persona.points.get("xp", 0)) > 0:
            yield ToDo(f"{persona} has {xp} XP to spend", persona.url("advancement"))


def _for_a_guide(seat: Seat, personas: list[Persona], seats: Mapping[int, Seat]) -> Iterator[ToDo]:
    campaign = seat.campaign
    for failure in Webhook.objects.filter(campaign=campaign).exclude(failure="").values_list("failure"):
        yield ToDo(f"Posts are not getting through. {failure[0]}", campaign.url("discord"))
    for persona in personas:
        if persona.status == Status.SUBMITTED:
            yield ToDo(f"{persona} waits for your approval", persona.url("sheet"))
        elif persona.status == Status.READY and (player := seats[persona.seat_id]).left_at:
            yield ToDo(f"{player} has left: hand over or retire {persona}", f"{persona.url('sheet')}#manage")
    last = campaign.sessions.exclude(ended_at=None).order_by("-number")
    for number, published_at in last.values_list("number", "recap__published_at")[:1]:
        if not published_at:
            yield ToDo(f"Publish the recap of Session {number}", campaign.url("edit-recap", number))
