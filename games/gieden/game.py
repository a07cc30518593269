from games.game import Game

from . import demo, history, paper, urls
from .builder.hooks import PERSONA_HOOKS
from .play import card_views  # noqa: F401 (each view registers itself)
from .play.fighting import GiedenFights
from .play.hooks import TABLE_HOOKS

GIEDEN = Game(
    key="gieden",
    title="Gieden",
    guide="Game Master",
    persona="character",
    usual_difficulty=6,
    personas=PERSONA_HOOKS,
    table=TABLE_HOOKS,
    fights=GiedenFights(),
    history=history.HISTORY_HOOKS,
    paper=paper.PAPER_HOOKS,
    demo_title="The Lamps of Harrowgate",
    play_demo=demo.play,
    routes=urls.urlpatterns,
)
