from campaigns.acts import Act
from games.game import Game
from personas.models import Persona
from rolls.dice import RollMode
from rolls.fights.hooks import FightHooks

from . import demo, history, paper, urls
from .builder.hooks import PERSONA_HOOKS
from .play import card_views  # noqa: F401 (each view registers itself)
from .play.hooks import TABLE_HOOKS
from .sheet.sheet import sheet_of


class GeozaFights(FightHooks):
    """Geoza publishes no initiative and no fatigue. By our ruling the quickest go first, with no roll."""

    def initiative(self, act: Act, persona: Persona, mode: RollMode) -> int:
        return sheet_of(persona).pool("Quickness")


GEOZA = Game(
    key="geoza",
    title="Geoza",
    guide="Mythguide",
    persona="persona",
    usual_difficulty=7,
    personas=PERSONA_HOOKS,
    table=TABLE_HOOKS,
    fights=GeozaFights(),
    history=history.HISTORY_HOOKS,
    paper=paper.PAPER_HOOKS,
    demo_title="The Drowned Bell",
    play_demo=demo.play,
    routes=urls.urlpatterns,
)
