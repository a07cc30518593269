"""Geoza personas: their library, builds and sheets."""
