"""The campaign's notes and handouts."""
