"""Random evenings of both games, which make every kind of act. EVENINGS=20 plays more of them."""

import os

import pytest

from campaigns.games import GAMES
from tests.evenings.games import GeozaEvening, GiedenEvening
from tests.support.geoza import GeozaTable
from tests.support.gieden import GiedenTable
from tests.support.routes import ROUTES, takes_campaign

pytestmark = pytest.mark.slow

EVENINGS = {"geoza": (GeozaEvening, GeozaTable), "gieden": (GiedenEvening, GiedenTable)}
LOG_NOTHING = {"import-notes", "preview", "document"}
# Geoza rolls no initiative.
NOT_IN = {"geoza": {"fighter"}, "gieden": set()}


def acts_of(game):
    """Every route that changes a campaign. A new one fails here until a move takes it."""
    posted = {name for name, route in ROUTES.items() if route.post and takes_campaign(name)}
    of_other_games = {name for name in posted if name.partition("-")[0] in GAMES.keys() - {game}}
    return posted - of_other_games - LOG_NOTHING - NOT_IN[game]


@pytest.mark.parametrize("seed", range(int(os.environ.get("EVENINGS", 1))))
@pytest.mark.parametrize("game", GAMES)
def test_the_invariants_hold_after_every_kind_of_act(db, monkeypatch, game, seed):
    kind, table = EVENINGS[game]
    evening = kind(table(), seed)
    monkeypatch.setattr("rolls.dice.secrets.randbelow", evening.random.randrange)
    try:
        evening.begin()
        evening.play(acts_of(game), deals=1)
        evening.check(everywhere=True)
    finally:
        print(*evening.trail, sep="\n")
    assert acts_of(game) - evening.made == set()
