"""Gieden. `game.py` gathers its parts."""
