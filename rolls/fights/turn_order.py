"""Reading the turn order."""

from dataclasses import dataclass
from functools import cached_property

from campaigns.models import Campaign, Entry, Seat
from personas.models import Persona
from personas.models.personas import NOTE_FIELDS
from toolkit.refusals import Refusal

from ..dice import recent_rolls
from ..models import Fight, Fighter
from .hooks import fight_hooks


@dataclass(frozen=True)
class TurnOrder:
    fight: Fight
    fighters: list[Fighter]
    """First to last."""
    absent: tuple[Fighter, ...] = ()
    """Those who have left."""

    def is_down(self, fighter: Fighter) -> bool:
        return fight_hooks(self.fight.campaign.game).is_down(fighter.persona)

    @cached_property
    def active(self) -> list[Fighter]:
        return [fighter for fighter in self.fighters if not (fighter.paused or self.is_down(fighter))]

    @property
    def current(self) -> Fighter | None:
        return next((fighter for fighter in self.active if fighter.acted_in < self.fight.round), None)

    def seen_by(self, seat: Seat) -> list[Fighter]:
        return [fighter for fighter in self.fighters if seat.is_guide or not fighter.persona.hidden]


def order_of(campaign: Campaign, known: list[Persona] | None = None) -> TurnOrder | None:
    """A page passes the personas that it has. Any that have left play drop out."""
    fight = Fight.objects.filter(campaign=campaign).first()
    if not fight:
        return None
    fighters = fight.fighters.order_by("place", "pk")
    personas = {persona.pk: persona for persona in known or ()}
    if others := [fighter.persona_id for fighter in fighters if fighter.persona_id not in personas]:
        personas |= campaign.personas.with_points().defer(*NOTE_FIELDS).in_bulk(others)
    fight.campaign = campaign
    for fighter in fighters:
        fighter.persona = personas[fighter.persona_id]
    playing = [fighter for fighter in fighters if fighter.persona.status == Persona.Status.READY]
    present = [fighter for fighter in playing if not fighter.has_left]
    return TurnOrder(fight, present, tuple(fighter for fighter in playing if fighter.has_left))


def running_order(campaign: Campaign) -> TurnOrder:
    if order := order_of(campaign):
        return order
    raise Refusal("No fight or chase is under way.")


def fresh_initiative(fighter: Fighter) -> Entry | None:
    """Its latest initiative roll, if that was made in this round."""
    since = max(fighter.fight.round_ends, default=0)
    kind = fight_hooks(fighter.fight.campaign.game).initiative_kind
    return recent_rolls(fighter.persona, kind).filter(number__gt=since).first()
