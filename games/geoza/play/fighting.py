"""Geoza publishes no initiative and no fatigue. By our ruling the quickest go first, with no roll."""

from campaigns.acts import Turn
from personas.models import Persona
from rolls.dice import Manner
from rolls.fights.hooks import Fighting


class GeozaFighting(Fighting):
    def initiative(self, turn: Turn, persona: Persona, manner: Manner) -> int:
        quickness: int = persona.sheet.pool("Quickness")
        return quickness


FIGHTING = GeozaFighting()
