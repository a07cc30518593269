"""Geoza. `game.py` gathers its parts."""
