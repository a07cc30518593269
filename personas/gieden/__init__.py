"""Gieden characters: their library, builds and sheets."""
