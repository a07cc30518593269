"""Geoza publishes no initiative and no fatigue, so the Mythguide sets the order."""

from ..fights.games import Fighting

FIGHTING = Fighting()
