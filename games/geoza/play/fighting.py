"""Geoza publishes no initiative and no fatigue. By our ruling the quickest go first, with no roll."""

from campaigns.acts import Acting
from personas.models import Persona
from rolls.dice import RollMode
from rolls.fights.hooks import FightHooks


class GeozaFights(FightHooks):
    def initiative(self, acting: Acting, persona: Persona, mode: RollMode) -> int:
        quickness: int = persona.sheet.pool("Quickness")
        return quickness


FIGHTING = GeozaFights()
