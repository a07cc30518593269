"""Accounts, founding, Home, seats, game sessions, the log with its live feed, and Discord."""
